// Where play may go, as far as can be told before it starts. A point is just before a verb's event, and has
// the verb's number, or just before the director is asked, which is the last point.
#pragma once

#include "oddsmith/story/story.h"

namespace oddsmith::story::exact {

struct Flow {
  struct Exit {
    int to;
    Option* option = nullptr;  // none for a scene, or if nobody reacts
  };

  // It refers to the world's options.
  explicit Flow(World& world);

  int director() const { return static_cast<int>(exits.size()) - 1; }

  std::vector<std::vector<Exit>> exits;     // by point
  std::vector<std::vector<int>> entrances;  // by point: those that lead to it, once for each exit
  std::vector<bool> may_stop;               // by point: a thread may end there
};

// If one of these is open, the director picks a scene. Those likeliest to be open come first.
std::vector<int> scenes_to_probe(const World& world);

}  // namespace oddsmith::story::exact
