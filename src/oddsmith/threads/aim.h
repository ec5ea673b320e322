// Who makes the player's choices, and what they are after.
#pragma once

#include "oddsmith/threads/expectation.h"

namespace oddsmith::threads {

struct Aim {
  Expectation subject = {};  // only what it is about: an outcome, or a measure's mean
  bool wants_most = true;
  double skill = 1;  // how often the best choice is made; the others are made at random
};

struct PlayStyle {
  enum class Kind { written, random, aiming };

  Kind kind = Kind::written;
  std::string text = "written";  // as it was typed
  Aim aim = {};
};

}  // namespace oddsmith::threads
