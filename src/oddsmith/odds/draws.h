// The draws of a sampler for a seed, and what they add up to.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "oddsmith/odds/any_generator.h"
#include "oddsmith/odds/sampler.h"

namespace oddsmith::odds {

struct DrawRequest {
  SamplerSpec sampler;
  std::uint64_t samples = 20;
  std::uint64_t seed = 1;
  std::string generator{default_generator};
};

// A draw is an index into item_names(), or the number drawn where there are no names.
using DrawHandler = std::function<void(std::span<const double>)>;

// Hands over the draws in order, a block at a time. Bad settings throw before the first block.
// For separate rolls, see drops.h.
void draw(const DrawRequest& request, const DrawHandler& on_block);

struct ItemTally {
  std::uint64_t count = 0;
  std::uint64_t longest_drought = 0;
  std::uint64_t longest_streak = 0;
};

struct DrawSummary {
  std::vector<double> first;  // at most 100, and none of separate rolls
  std::vector<ItemTally> items;
  double mean = 0;  // this and the rest are for numbers
  double sd = 0;
  double least = 0;
  double most = 0;
};

DrawSummary summarize_draws(const DrawRequest& request);

}  // namespace oddsmith::odds
