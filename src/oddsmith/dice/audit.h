// Are these recorded dice fair, and if not, how are they rigged? Time is linear in the number of throws.
//
//   const dice::Audit result = dice::audit(log, {.seed = 1}, control);
//   if (result.verdict() == dice::Verdict::biased) ...
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "oddsmith/dice/blind_spot.h"
#include "oddsmith/dice/calibration.h"
#include "oddsmith/dice/mechanism.h"

namespace oddsmith::dice {

enum class Verdict : std::uint8_t { consistent, suspicious, biased };

// Suspicious under 0.05, biased under 0.001.
Verdict verdict_for(double p);
std::string_view verdict_name(Verdict verdict);

// Of everybody's throws, or of one group's.
struct Assessment {
  std::string name;
  Tally tally;
  Findings findings;
  double p = 1;             // overall; a group's is Šidák's bound, and does not allow for the other groups
  Explanation explanation;  // empty unless something is off

  Verdict verdict() const { return verdict_for(p); }
};

struct Audit : Assessment {
  Dice dice;
  bool is_sorted = false;  // the dice were written in order of size, so which is which is unknown
  std::uint64_t simulated_logs = 0;
  std::vector<Assessment> groups;
  std::vector<BlindSpot> blind_spots;
};

// Throws Error for a log, or a group, without throws.
Audit audit(const Log& log, const Simulations& simulations = {}, const parallel::Control& control = {});

}  // namespace oddsmith::dice
