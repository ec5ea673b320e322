// What a threadtest of an ink story shows beyond its tally.
#pragma once

#include "oddsmith/ink/story.h"
#include "oddsmith/threads/diagnosis.h"

namespace oddsmith::ink {

// Lines of one file, in order.
struct Lines {
  std::string file;
  std::vector<std::uint64_t> numbers = {};
  // Of the first and the last of each run, in which only lines that do nothing lie between.
  std::vector<std::pair<std::uint64_t, std::uint64_t>> runs = {};
};

// Threads that die at one line.
struct Death {
  int place = 0;
  stats::Sighting sighting;
  threads::DeadEnd example;
};

// Threads that go round the same lines and offer no choice.
struct Stall {
  int place = 0;
  stats::Sighting sighting;
  Location location = {};  // of the first line
  std::uint64_t last_line = 0;
  std::size_t depth = 0;  // of the example's calls, when it was stopped
  bool goes_on = false;   // the example does, if it is allowed many more steps
};

// A share, or a measure's mean, that the engine's 100 seeds clearly change.
struct Difference {
  enum class Kind { outcome, knot, line, mean };

  Kind kind = Kind::outcome;
  std::string name;
  double independent = 0, shipped = 0;
};

struct Findings {
  std::vector<Death> deaths = {};                    // the commonest, commonest first
  std::vector<Stall> stalls = {};                    // likewise
  std::vector<bool> is_counted = {};                 // by source: a line that does something
  std::vector<Lines> unreached = {};                 // a choice's line is reached if it is offered
  std::optional<threads::ThreadTally> shipped = {};  // if there are differences
  std::vector<Difference> differences = {};
};

// It plays some threads again, and others with the shipped engine's chance.
Findings examine(const Story& story, std::uint64_t seed, const threads::ThreadTally& tally,
                 const parallel::Control& control);

}  // namespace oddsmith::ink
