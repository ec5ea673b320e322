// A world's ways from verb to verb, seen from where they lead.
#pragma once

#include "oddsmith/routes/target.h"
#include "oddsmith/story/story.h"

namespace oddsmith::routes::world {

struct Map {
  struct Way {
    int from = 0;
    const story::Role* role = nullptr;
    const story::Option* option = nullptr;  // none for a scene, or if nobody reacts
  };

  // It refers to the world.
  explicit Map(const story::World& world);

  int director = 0;                       // a point after those of the verbs
  std::vector<std::vector<Way>> ways_in;  // by point
  std::vector<Way> options;               // by id
};

}  // namespace oddsmith::routes::world
