#include <algorithm>

#include "bench/story/hand_written/draws.h"
#include "bench/story/peers.h"

namespace oddsmith::bench {

[[gnu::flatten]] SixCounts six_compiled_in(std::mt19937& generator, std::uint64_t samples) {
  SixCounts counts{};
  for (std::uint64_t i = 0; i < samples; ++i) {
    std::array<float, 6> x{};
    for (float& value : x) value = bipolar(generator);
    const float fight = 0.7F * x[0] - 0.3F * x[1], flee = x[2] * x[3], parley = 0.5F * x[4] + 0.5F * x[5];
    const bool parleys = parley > std::max(fight, flee);
    counts[1] += flee > fight && !parleys ? 1 : 0;
    counts[2] += parleys ? 1 : 0;
  }
  counts[0] = samples - counts[1] - counts[2];
  return counts;
}

}  // namespace oddsmith::bench
