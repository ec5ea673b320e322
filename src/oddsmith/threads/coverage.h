// What the threads never reached.
#pragma once

#include "oddsmith/threads/tally.h"

namespace oddsmith::threads {

struct Unreached {
  std::vector<std::string> never_offered;
  std::vector<std::string> never_chosen;  // though offered
};

struct Coverage {
  Unreached verbs;
  Unreached options;  // named verb/role/option
};

bool is_meant_ending(const Outline& outline, const Outcome& outcome);
// The endings that no thread reached, in the story's order.
std::vector<Outcome> unseen_endings(const Outline& outline, const ThreadTally& tally);

Coverage coverage_of(const Outline& outline, const ThreadTally& tally);

}  // namespace oddsmith::threads
