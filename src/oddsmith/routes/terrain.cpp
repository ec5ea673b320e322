#include "oddsmith/routes/terrain.h"

#include "oddsmith/routes/script/terrain.h"
#include "oddsmith/routes/world/terrain.h"

namespace oddsmith::routes {

std::unique_ptr<Terrain> terrain_of(const threads::Playable& story) {
  if (const auto* script = dynamic_cast<const ink::Story*>(&story)) return script::terrain_of(*script);
  return world::terrain_of(dynamic_cast<const story::Story&>(story));
}

}  // namespace oddsmith::routes
