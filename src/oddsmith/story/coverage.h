// What the threads never reached.
#pragma once

#include "oddsmith/story/thread_tally.h"

namespace oddsmith::story {

struct Unreached {
  std::vector<std::string> never_offered;
  std::vector<std::string> never_chosen;  // though offered
};

struct Coverage {
  Unreached verbs;
  Unreached options;  // named verb/role/option
};

Coverage coverage_of(const World& world, const ThreadTally& tally);

}  // namespace oddsmith::story
