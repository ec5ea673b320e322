#include "oddsmith/batch/story_work.h"

#include "oddsmith/simd/draws.h"

namespace oddsmith::batch {

bool StoryWork::play_to_width(double width, const parallel::Control& control) {
  constexpr auto block = static_cast<double>(simd::stream_block);
  const auto most = static_cast<double>(plan_.samples);
  double needed = block;
  for (std::uint64_t done = 0; static_cast<double>(done) < std::min(needed, most);) {
    // An estimate from few samples may be too high, so no round is a hundred times the last.
    const double next = std::min(needed, 100 * std::max(block, static_cast<double>(done)));
    plan_.samples = static_cast<std::uint64_t>(std::min(most, std::ceil(next / block) * block));
    play({done, plan_.samples}, control);
    if (partial()) return false;
    done = plan_.samples;
    needed = 0;
    for (const std::uint64_t count : share_counts())
      needed = std::max(needed, stats::samples_for_width(count, done, width));
  }
  return needed <= static_cast<double>(plan_.samples);
}

}  // namespace oddsmith::batch
