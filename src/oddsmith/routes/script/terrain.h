#pragma once

#include "oddsmith/ink/story.h"
#include "oddsmith/routes/terrain.h"

namespace oddsmith::routes::script {

std::unique_ptr<Terrain> terrain_of(const ink::Story& story);

}  // namespace oddsmith::routes::script
