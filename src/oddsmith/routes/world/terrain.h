#pragma once

#include "oddsmith/routes/terrain.h"
#include "oddsmith/story/story.h"

namespace oddsmith::routes::world {

std::unique_ptr<Terrain> terrain_of(const story::Story& story);

}  // namespace oddsmith::routes::world
