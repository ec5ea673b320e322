#include "oddsmith/threads/evidence.h"

namespace oddsmith::threads {
namespace {

// As if every condition could hold.
std::vector<bool> connected_places(const Playable& story) {
  const std::vector<Place>& places = story.outline().places;
  std::vector<bool> is_connected(places.size());
  for (std::vector<int> waiting = story.entrances(); !waiting.empty();) {
    const int verb = waiting.back();
    waiting.pop_back();
    if (is_connected[verb]) continue;
    is_connected[verb] = true;
    for (const Role& role : places[verb].roles) {
      for (const Option& option : role.options) {
        if (option.leads_to) waiting.push_back(*option.leads_to);
      }
    }
  }
  return is_connected;
}

std::multiset<std::string> unreached_names(const Unreached& unreached) {
  std::multiset<std::string> names(unreached.never_offered.begin(), unreached.never_offered.end());
  names.insert(unreached.never_chosen.begin(), unreached.never_chosen.end());
  return names;
}

// Uses up one mention, as two choices of a knot may have the same words.
bool take_name(std::multiset<std::string>& names, const std::string& name) {
  return !names.extract(name).empty();
}

std::vector<Feature> joined_by_name(std::vector<Feature> features) {
  std::vector<Feature> joined;
  std::map<std::pair<Feature::Kind, std::string>, std::size_t> places;
  for (Feature& feature : features) {
    const auto [place, is_first] = places.try_emplace({feature.kind, feature.name}, joined.size());
    if (is_first) {
      joined.push_back(std::move(feature));
      continue;
    }
    Feature& first = joined[place->second];
    first.standing = std::max(first.standing, feature.standing);
    first.sighting.merge(feature.sighting);
    first.witnesses += feature.witnesses;
  }
  return joined;
}

}  // namespace

Evidence::Evidence(const Playable& story, std::uint64_t seed, ThreadTally tally,
                   std::optional<Solution> solution)
    : story_(&story),
      seed_(seed),
      tally_(std::move(tally)),
      solution_(std::move(solution)),
      is_connected_(connected_places(story)),
      fault_runs_(tally_.faults.size()) {
  count_fault_runs(tally_);
  ThreadTally looping = story.empty_tally();
  looping.loop_groups = tally_.loop_groups;
  for (const Loop& loop : diagnose(story, seed, looping).loops) {
    if (loop.verdict == Loop::Verdict::proven) traps_.insert(loop.verbs);
  }
}

void Evidence::count_fault_runs(const ThreadTally& run) {
  for (std::size_t source = 0; source < fault_runs_.size(); ++source)
    fault_runs_[source] += run.faults[source].count > 0 ? 1 : 0;
}

void Evidence::add(ThreadTally&& run) {
  count_fault_runs(run);
  tally_.merge(std::move(run));
}

Feature::Standing Evidence::standing(int verb, std::uint64_t count, bool is_ruled_out) const {
  using enum Feature::Standing;
  if (count > 0) return seen;
  if (verb != start_verb && !is_connected_[verb]) return cut_off;
  if (!solution_) return unseen;
  return is_ruled_out ? impossible : possible;
}

std::vector<Feature> Evidence::outcomes() const {
  std::map<std::pair<Outcome::Kind, int>, const Fate*> fates;
  if (solution_) {
    for (const Fate& fate : solution_->fates) fates[{fate.outcome.kind, fate.outcome.verb}] = &fate;
  }
  std::vector<Feature> features;
  for (const Outcome& outcome : outline().outcomes) {
    const Sighting& sighting = tally_.stopped[features.size()];
    const Fate* const fate = fates[{outcome.kind, outcome.verb}];
    features.push_back(
        {outcome.kind == Outcome::Kind::ending ? Feature::Kind::ending : Feature::Kind::threadkiller,
         outcome_name(outline(), outcome), standing(outcome.verb, sighting.count, fate == nullptr), sighting,
         sighting.count});
    features.back().verb = outcome.verb;
    if (fate == nullptr) continue;
    features.back().probability = fate->probability;
    features.back().route = fate->route;
  }
  return joined_by_name(std::move(features));
}

std::vector<Feature> Evidence::verbs_and_options() const {
  const Coverage unreached = solution_ ? solution_->coverage : Coverage();
  std::multiset<std::string> verbs = unreached_names(unreached.verbs),
                             options = unreached_names(unreached.options);
  std::vector<Feature> features;
  const auto add = [&](Feature::Kind kind, int verb, const std::string& name, std::uint64_t count) {
    const bool is_ruled_out = count == 0 && take_name(kind == Feature::Kind::verb ? verbs : options, name);
    features.push_back({kind, name, standing(verb, count, is_ruled_out), {count}, count});
  };
  const std::vector<std::uint64_t>& arrivals = outline().is_script ? tally_.script.entered : tally_.events;
  for (int verb = 0; verb < outline().place_count(); ++verb) {
    const Place& place = outline().places[verb];
    if (!place.is_helper) add(Feature::Kind::verb, verb, place.name, arrivals[verb]);
    for (const Role& role : place.roles) {
      for (const Option& option : role.options)
        add(Feature::Kind::option, verb, outline().option_name(verb, role, option), tally_.chosen[option.id]);
    }
  }
  return joined_by_name(std::move(features));
}

// The exact odds skip formulas that decide nothing, so they can show a fault but never rule one out.
Feature Evidence::fault(std::size_t source) const {
  using enum Feature::Standing;
  const Sighting& sighting = tally_.faults[source];
  const bool is_possible =
      solution_ && source < solution_->faults.size() && solution_->faults[source].count > 0;
  return {.kind = Feature::Kind::fault,
          .name = outline().sources[source].what,
          .standing = sighting.count > 0 ? seen : (is_possible ? possible : unseen),
          .sighting = sighting,
          .witnesses = fault_runs_[source],
          .source = outline().sources[source]};
}

DeadEnd Evidence::dead_end(const Feature& threadkiller) const {
  return threads::dead_end(*story_->thread(seed_), outline(), threadkiller.verb,
                           threadkiller.sighting.example, story_->setting().max_events);
}

std::optional<Loop> Evidence::loop(const Feature& loop) const {
  if (loop.group.empty()) return std::nullopt;
  ThreadTally looping = story_->empty_tally();
  looping.loop_groups[loop.group] = loop.sighting;
  const std::vector<Loop> loops = diagnose(*story_, seed_, looping).loops;
  return loops.empty() ? std::nullopt : std::optional(loops.front());
}

}  // namespace oddsmith::threads
