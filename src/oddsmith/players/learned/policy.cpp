#include "oddsmith/players/learned/policy.h"

#include <bit>

#include "oddsmith/random/float_math.h"

namespace oddsmith::players::learned {

std::uint64_t key_of(const threads::Sight& sight) {
  std::uint64_t key = 0;
  const auto mix = [&key](std::uint64_t high, std::uint32_t low) { key += SplitMix64(high << 32 | low)(); };
  for (std::uint64_t sense = 0; const float value : sight.values) {
    if (value != 0 && !std::isnan(value)) mix(sense, std::bit_cast<std::uint32_t>(value));
    ++sense;
  }
  for (const threads::Prospect& prospect : sight.prospects) {
    key = SplitMix64(key + static_cast<std::uint32_t>(prospect.target))();
    mix(~prospect.option, prospect.point);
  }
  return key;
}

std::size_t Judge::operator()(const threads::Sight& sight) {
  if (policy_.network) {
    policy_.network->outputs(sight, outputs_, room_);
  } else {
    outputs_.assign(sight.prospects.size(), 0);
  }
  float top = std::ranges::max(outputs_);
  if (policy_.book) {
    if (const auto found = policy_.book->find(key_of(sight));
        found != policy_.book->end() && found->second < outputs_.size())
      top = outputs_[found->second];
  }
  best_.clear();
  for (std::uint32_t place = 0; place < outputs_.size(); ++place) {
    if (top < policy_.despair || !(std::abs(outputs_[place] - top) > 0)) best_.push_back(place);
  }
  if (policy_.temperature > 0 && sight.luck < skill_ && best_.size() < outputs_.size())
    return sampled(top, sight.luck / skill_);
  return threads::pick_with_skill(best_, outputs_.size(), skill_, sight.luck);
}

std::size_t Judge::sampled(float top, double luck) {
  sums_.clear();
  float sum = 0;
  for (const float output : outputs_)
    sums_.push_back(sum += float_math::exp((output - top) / policy_.temperature));
  const auto found = std::ranges::upper_bound(sums_, luck * sum);
  return found == sums_.end() ? best_[0] : found - sums_.begin();
}

}  // namespace oddsmith::players::learned
