// What samples say of a claim about a percentile, such as p90:pulls<400.
#pragma once

#include "oddsmith/threads/expectation.h"

namespace oddsmith::threads {

// `played` and `leeway` are as for Expectation::judge.
Judgement judge_percentile(const Expectation& claim, stats::Percentile percentile,
                           const stats::Distribution& values, std::uint64_t played, double leeway);

}  // namespace oddsmith::threads
