#include "oddsmith/threads/matching.h"

#include <fmt/ranges.h>

namespace oddsmith::threads {
namespace {

using VerbNames = std::set<std::string>;

bool share_a_verb(const VerbNames& some, const VerbNames& others) {
  return std::ranges::any_of(some, [&others](const std::string& name) { return others.contains(name); });
}

template <class Verbs>
VerbNames names_of(const Outline& outline, const Verbs& verbs) {
  VerbNames names;
  for (const int verb : verbs) names.insert(outline.places[verb].name);
  return names;
}

// A group of loopyboobies, or a loop that the exact odds found.
struct Round {
  VerbNames verbs;
  Feature feature;
  bool is_trap = false;     // it repeats with no chance, or offers no choice
  bool is_endless = false;  // no limit on a thread's length would do away with it
};

// The largest first.
std::vector<Round> seen_rounds(const Evidence& evidence) {
  std::vector<Round> rounds;
  const auto add = [&](const ThreadTally::VerbSet& verbs, const Sighting& sighting,
                       bool is_trap) -> Feature& {
    const Feature feature = {Feature::Kind::loop, "", Feature::Standing::seen, sighting, sighting.count};
    return rounds.emplace_back(Round{names_of(evidence.outline(), verbs), feature, is_trap, is_trap}).feature;
  };
  for (const auto& [verbs, sighting] : evidence.tally().loop_groups)
    add(verbs, sighting, evidence.is_trap(verbs)).group = verbs;
  for (const auto& [where, sighting] : evidence.tally().script.stalls)
    add({static_cast<std::uint16_t>(where.first)}, sighting, true).source =
        evidence.outline().sources[where.second];
  std::ranges::stable_sort(rounds, std::greater(),
                           [](const Round& round) { return round.feature.witnesses; });
  return rounds;
}

std::vector<Round> endless_rounds(const Evidence& evidence) {
  std::vector<Round> rounds;
  if (!evidence.solution()) return rounds;
  for (const EndlessLoop& loop : evidence.solution()->loops) {
    rounds.push_back({.verbs = names_of(evidence.outline(), loop.verbs),
                      .feature = {.kind = Feature::Kind::loop,
                                  .standing = Feature::Standing::possible,
                                  .probability = loop.probability,
                                  .route = loop.route},
                      .is_endless = true});
  }
  return rounds;
}

std::vector<Round> rounds_unseen_in(const Evidence& other, std::vector<Round> rounds,
                                    bool same_threads_loop) {
  VerbNames in_any, in_traps;
  std::set<VerbNames> groups;
  for (const Round& round : seen_rounds(other)) {
    if (!round.feature.source) groups.insert(round.verbs);
    in_any.insert(round.verbs.begin(), round.verbs.end());
    if (round.is_trap) in_traps.insert(round.verbs.begin(), round.verbs.end());
  }
  // A loop that offers no choice is placed where the steps run out, which any edit can move along it.
  const bool has_same_stalls = same_threads_loop && !other.tally().script.stalls.empty();
  std::erase_if(rounds, [&](const Round& round) {
    // Exact odds tell a loop that is never left from the other story's threads that only ran long.
    if (round.feature.probability && other.solution()) return false;
    if (round.verbs.empty()) return other.tally().loops.count > 0;
    return share_a_verb(round.verbs, round.is_trap ? in_traps : in_any) ||
           (round.feature.source ? has_same_stalls : groups.contains(round.verbs));
  });
  return rounds;
}

// Each joins the first before it with which it shares a verb, and that one keeps its example.
std::vector<Round> joined_rounds(const std::vector<Round>& rounds) {
  std::vector<Round> joined;
  for (const Round& round : rounds) {
    const auto first = std::ranges::find_if(
        joined, [&round](const Round& each) { return share_a_verb(round.verbs, each.verbs); });
    if (first == joined.end()) {
      joined.push_back(round);
      continue;
    }
    first->verbs.insert(round.verbs.begin(), round.verbs.end());
    first->feature.witnesses = first->feature.sighting.count += round.feature.sighting.count;
    first->is_endless = first->is_endless || round.is_endless;
  }
  return joined;
}

// Of a round that none of this story's threads went round.
Feature standing_of(const Round& round, const Evidence& evidence, const std::vector<Round>& endless) {
  using enum Feature::Standing;
  Feature feature = {Feature::Kind::loop, "", evidence.solution() && round.is_endless ? impossible : unseen};
  const auto is_on_it = [&round](const Place& place) { return round.verbs.contains(place.name); };
  if (!round.verbs.empty() && std::ranges::none_of(evidence.outline().places, is_on_it))
    feature.standing = absent;
  for (const Round& each : endless) {
    if (!round.verbs.empty() && !each.verbs.empty() && !share_a_verb(round.verbs, each.verbs)) continue;
    feature.standing = possible;
    feature.probability = feature.probability.value_or(0) + each.feature.probability.value_or(0);
  }
  return feature;
}

using Wording = std::pair<std::string_view, std::string_view>;

std::multimap<Wording, std::size_t> sources_by_wording(const Outline& outline) {
  std::multimap<Wording, std::size_t> sources;
  for (const Source& source : outline.sources)
    sources.emplace(Wording{source.what, source.text}, sources.size());
  return sources;
}

}  // namespace

std::vector<Match> match_by_name(const std::vector<Feature>& own, const std::vector<Feature>& other) {
  std::map<std::pair<Feature::Kind, std::string_view>, const Feature*> named;
  for (const Feature& feature : other) named[{feature.kind, feature.name}] = &feature;
  std::vector<Match> matches;
  matches.reserve(own.size());
  for (const Feature& feature : own) {
    const Feature* const found = named[{feature.kind, feature.name}];
    matches.push_back({feature, found != nullptr ? *found : Feature()});
  }
  return matches;
}

std::vector<Match> match_faults(const Evidence& own, const Evidence& other) {
  const auto ours = sources_by_wording(own.outline()), theirs = sources_by_wording(other.outline());
  std::vector<std::pair<Wording, std::size_t>> taken_away;
  std::ranges::copy_if(theirs, std::back_inserter(taken_away),
                       [&ours](const auto& source) { return !ours.contains(source.first); });
  std::vector<Match> matches;
  for (std::size_t source = 0; source < ours.size(); ++source) {
    Match match = {own.fault(source), {}};
    if (match.own.standing == Feature::Standing::unseen) continue;
    const auto consider = [&](std::size_t id) {
      if (Feature like = other.fault(id); like.standing > match.other.standing) match.other = std::move(like);
    };
    const Wording wording = {own.outline().sources[source].what, own.outline().sources[source].text};
    // A measure that only this story can work out is no part of the edit.
    if (!theirs.contains(wording) && match.own.source->location.file.starts_with("--")) continue;
    for (auto [same, end] = theirs.equal_range(wording); same != end; ++same) consider(same->second);
    if (!theirs.contains(wording)) {
      for (const auto& [former, id] : taken_away) {
        if (former.first == wording.first || former.second == wording.second) consider(id);
      }
    }
    matches.push_back(std::move(match));
  }
  return matches;
}

std::vector<Match> match_loops(const Evidence& own, const Evidence& other, bool same_threads_loop) {
  std::vector<Round> rounds = seen_rounds(own);
  std::ranges::move(endless_rounds(own), std::back_inserter(rounds));
  const std::vector<Round> endless = endless_rounds(other);
  std::vector<Match> matches;
  for (Round& round : joined_rounds(rounds_unseen_in(other, std::move(rounds), same_threads_loop))) {
    round.feature.name = round.verbs.empty() ? "loopybooby" : fmt::format("{}", fmt::join(round.verbs, ", "));
    matches.push_back({round.feature, standing_of(round, other, endless)});
  }
  return matches;
}

}  // namespace oddsmith::threads
