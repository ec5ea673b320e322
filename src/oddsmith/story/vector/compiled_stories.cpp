#include "oddsmith/story/vector/compiled_stories.h"

#include <cmath>

#include "oddsmith/simd/targets.h"

namespace oddsmith::story::vector {
namespace {

constexpr std::size_t most_size_kept = 20'000;
// With this many threads for each unit of size, compiling takes a few hundredths of the time.
constexpr std::uint64_t threads_to_repay = 256;

// Narrow enough that bounds still settle clamps and the number of dice.
formula::Bounds bounds_around(double value) {
  const auto head = static_cast<float>(value);
  float high = 1;
  while (high < std::fabs(head)) high *= 4;
  const float low = high == 1 ? 0 : std::min(high, std::numeric_limits<float>::max()) / 4;
  const bool is_whole = formula::Bounds::exactly(head).whole && head == value;
  return head < 0 ? formula::Bounds::between(-high, 0 - low, is_whole)
                  : formula::Bounds::between(low, high, is_whole);
}

}  // namespace

void CompiledStories::vary(int constant) {
  const std::scoped_lock lock(mutex_);
  varied_[constant];
}

std::shared_ptr<const CompiledStory> CompiledStories::of(const Story& story, const std::vector<Expr>& kept) {
  const std::scoped_lock lock(mutex_);
  Key key = {simd::selected_target(), story.world.constants, varied_, story.precision};
  for (auto& [constant, bounds] : key.dials)
    bounds = bounds_around(std::exchange(key.fixed_constants[constant], 0));
  std::size_t size = 0;
  for (const auto& [known, compiled] : compiled_) {
    if (known == key && compiled->layout.keeps(kept)) return compiled;
    size += compiled->size();
  }
  for (; size > most_size_kept; compiled_.pop_front()) size -= compiled_.front().second->size();
  const auto compiled = std::make_shared<const CompiledStory>(story, CompiledStory::Needs{kept, key.dials});
  return compiled_.emplace_back(std::move(key), compiled).second;
}

std::shared_ptr<const CompiledStory> CompiledStories::to_play(const Story& story, std::uint64_t threads) {
  auto compiled = of(story);
  if (compiled->layout.dials.empty() || threads < threads_to_repay * compiled->size()) return compiled;
  return std::make_shared<const CompiledStory>(story, CompiledStory::Needs{});
}

}  // namespace oddsmith::story::vector
