#include "oddsmith/threads/coverage.h"

namespace oddsmith::threads {

bool is_meant_ending(const Outline& outline, const Outcome& outcome) {
  return outcome.kind == Outcome::Kind::ending && !outline.places[outcome.verb].may_only_wait;
}

std::vector<Outcome> unseen_endings(const Outline& outline, const ThreadTally& tally) {
  std::vector<Outcome> unseen;
  for (std::size_t i = 0; i < outline.outcomes.size(); ++i) {
    if (is_meant_ending(outline, outline.outcomes[i]) && tally.stopped[i].count == 0)
      unseen.push_back(outline.outcomes[i]);
  }
  return unseen;
}

Coverage coverage_of(const Outline& outline, const ThreadTally& tally) {
  Coverage coverage;
  const auto file_under = [](Unreached& unreached, bool offered, std::string name) {
    (offered ? unreached.never_chosen : unreached.never_offered).push_back(std::move(name));
  };
  std::vector<std::uint64_t> verb_offers(tally.offered.data() + scene_id(outline, 0),
                                         tally.offered.data() + tally.offered.size());
  for (int verb = 0; verb < outline.place_count(); ++verb) {
    for (const Role& role : outline.places[verb].roles) {
      for (const Option& option : role.options) {
        if (option.leads_to) verb_offers[*option.leads_to] += tally.offered[option.id];
        if (tally.chosen[option.id] > 0) continue;
        file_under(coverage.options, tally.offered[option.id] > 0, outline.option_name(verb, role, option));
      }
    }
  }
  for (int verb = 0; verb < outline.place_count(); ++verb) {
    const std::uint64_t arrivals = (outline.is_script ? tally.script.entered : tally.events)[verb];
    if (arrivals == 0 && !outline.places[verb].is_helper)
      file_under(coverage.verbs, verb_offers[verb] > 0, outline.places[verb].name);
  }
  return coverage;
}

}  // namespace oddsmith::threads
