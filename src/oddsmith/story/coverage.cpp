#include "oddsmith/story/coverage.h"

namespace oddsmith::story {

Coverage coverage_of(const World& world, const ThreadTally& tally) {
  Coverage coverage;
  const auto file_under = [](Unreached& unreached, bool offered, std::string name) {
    (offered ? unreached.never_chosen : unreached.never_offered).push_back(std::move(name));
  };
  std::vector<std::uint64_t> verb_offers(tally.offered.data() + scene_id(world, 0),
                                         tally.offered.data() + tally.offered.size());
  for (int verb = 0; verb < world.names.verbs.size(); ++verb) {
    for (const Role& role : world.verbs[verb].roles) {
      for (const Option& option : role.options) {
        verb_offers[option.verb] += tally.offered[option.id];
        if (tally.chosen[option.id] > 0) continue;
        file_under(coverage.options, tally.offered[option.id] > 0,
                   world.role_name(verb, role) + "/" + option.name);
      }
    }
  }
  for (int verb = 0; verb < world.names.verbs.size(); ++verb) {
    if (tally.events[verb] == 0) file_under(coverage.verbs, verb_offers[verb] > 0, world.names.verbs[verb]);
  }
  return coverage;
}

}  // namespace oddsmith::story
