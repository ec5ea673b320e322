// A world of one choice and nothing else, typed as options. Any name that its formulas use is a variable.
#pragma once

#include "oddsmith/story/story.h"

namespace oddsmith::run {

struct Sketch {
  std::vector<std::string> options;  // "fight=0.7*anger"
  std::vector<std::string> ranges;   // "anger=0:1"
  std::string choose;                // "best" if empty
  std::string temperature;
};

story::World sketched_world(const Sketch& sketch, const threads::Constants& constants);

}  // namespace oddsmith::run
