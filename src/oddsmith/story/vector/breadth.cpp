#include "oddsmith/story/vector/breadth.h"

#include <set>
#include <utility>

namespace oddsmith::story::vector {

bool is_broad(const Story& story) {
  constexpr std::size_t many_verbs = 64, steps = 64;
  const World& world = story.world;
  // Scenes that are ranked without chance mostly come in one order.
  std::set<int> verbs;
  for (const int verb : world.scenes) {
    const std::optional<Rule>& rank = world.verbs[verb].scene->desirability;
    if (world.director.choose != Choose::best || (rank && formula::involves_chance(rank->tree)))
      verbs.insert(verb);
  }
  if (story.opening.verb) verbs.insert(*story.opening.verb);
  if (verbs.empty() && !world.scenes.empty()) verbs.insert(world.scenes[0]);
  for (std::size_t step = 0; step < steps && verbs.size() < many_verbs; ++step) {
    for (const int verb : std::exchange(verbs, {})) {
      for (const Role& role : world.verbs[verb].roles) {
        for (const Option& option : role.options) {
          if (option.verb) verbs.insert(*option.verb);
        }
      }
    }
  }
  return verbs.size() >= many_verbs;
}

}  // namespace oddsmith::story::vector
