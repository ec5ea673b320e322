// What some threads of random play show of a story, before anything is learned.
#pragma once

#include "oddsmith/players/learned/ground.h"

namespace oddsmith::players::learned {

// A change that mostly follows a point before the next choice, as when an option leads to a verb that has its
// effects.
struct Shift {
  std::uint32_t sense = 0;
  float amount = 0;
};

struct Pilot {
  std::vector<std::vector<float>> values;              // by sense: some that prospects had, in order of size
  std::map<std::uint32_t, std::vector<Shift>> shifts;  // by point
  std::vector<double> scores;
  double choices = 0;  // in a thread, on average
  Work work_of_thread = 0;
};

Pilot fly_pilot(Ground& ground, Work work);

}  // namespace oddsmith::players::learned
