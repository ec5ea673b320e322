// Droughts and streaks of independent draws, in closed form. The rate must be uncertain.
#pragma once

#include <optional>

#include "oddsmith/odds/runs.h"

namespace oddsmith::odds {

RunOdds plain_runs(Rate rate);

// Empty if the budget is too small.
std::optional<double> plain_chance(Rate rate, RunQuestion question, Budget& budget);

}  // namespace oddsmith::odds
