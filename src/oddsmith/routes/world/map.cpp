#include "oddsmith/routes/world/map.h"

namespace oddsmith::routes::world {

Map::Map(const story::World& world)
    : director(world.place_count()), ways_in(director + 1), options(world.option_count) {
  for (int id = 0; id < director; ++id) {
    const story::Verb& verb = world.verbs[id];
    if (verb.scene) ways_in[id].push_back({director});
    if (verb.asks_director && !verb.is_ending) ways_in[director].push_back({id});
    for (const story::Role& role : verb.roles) {
      for (const story::Option& option : role.options) {
        options[option.id] = {id, &role, &option};
        if (!verb.is_ending) ways_in[option.verb.value_or(director)].push_back(options[option.id]);
      }
    }
  }
}

}  // namespace oddsmith::routes::world
