// The best of three options, for the hand-written games.
#pragma once

namespace oddsmith::bench {

struct Choice {
  int verb;
  float inclination;
};

inline int best(Choice a, Choice b, Choice c) {
  const Choice better = b.inclination > a.inclination ? b : a;
  return c.inclination > better.inclination ? c.verb : better.verb;
}

}  // namespace oddsmith::bench
