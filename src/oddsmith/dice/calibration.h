// One p-value for many dependent tests: how often does a fair log of the same shape give some test as low a
// weighted score as the lowest here (Westfall and Young's single-step min-p, 1993)? Simulation goes on until
// that is known to about a tenth or the budget is spent. What is too rare to simulate gets Šidák's bound.
#pragma once

#include <cstdint>
#include <optional>

#include "oddsmith/dice/finding.h"
#include "oddsmith/dice/log.h"
#include "oddsmith/parallel/driver.h"

namespace oddsmith::dice {

struct Simulations {
  std::uint64_t seed = 1;
  std::optional<std::uint64_t> count = std::nullopt;  // exactly this many, rather than as many as it takes
};

// Replaces the throws or counts of `log` with fair ones that depend only on `seed` and `number`.
void throw_fairly(Log& log, std::uint64_t seed, std::uint64_t number);

// Sets each finding's p_adjusted, and the p of rough ones. Returns how many logs it simulated.
std::uint64_t calibrate(Findings& findings, const Log& log, bool is_sorted, const Simulations& simulations,
                        const parallel::Control& control);

// The same without simulation.
void adjust_by_bound(Findings& findings);

}  // namespace oddsmith::dice
