// --sweep: the values that a story's constants take in turn.
#pragma once

#include "oddsmith/run/story/story_request.h"

namespace oddsmith::run {

inline constexpr std::size_t max_sweep_runs = 1001;

struct ConstantSweep {
  std::string constant;
  std::vector<double> values;
};

Option sweep_option(std::vector<ConstantSweep>& sweeps);

// Every combination; the last constant changes fastest. Throws Error if they are too many, or if a constant
// is swept twice or is also `set`.
std::vector<threads::Constants> swept_constants(const std::vector<ConstantSweep>& sweeps,
                                                const threads::Constants& set);

}  // namespace oddsmith::run
