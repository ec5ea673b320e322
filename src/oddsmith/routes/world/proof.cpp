#include "oddsmith/routes/world/proof.h"

#include <set>

#include "oddsmith/routes/world/limits.h"

namespace oddsmith::routes::world {
namespace {

using story::Rule;

class WorldProver {
 public:
  WorldProver(const story::Story& story, const Map& map)
      : story_(story),
        world_(story.world),
        map_(map),
        may_happen_(map.director),
        limits_(world_, may_happen_),
        is_shared_(map.ways_in.size() * world_.variables.size() > most_values),
        arrivals_(is_shared_ ? 1 : map.ways_in.size()),
        is_reached_(map.ways_in.size()),
        is_taken_(world_.option_count),
        closed_options_(world_.option_count),
        closed_scenes_(map.director) {}

  // False if that is too much work.
  bool follow_all() {
    constexpr std::uint64_t most_work = 60'000'000;
    for (const story::Event& past : story_.opening.history) may_happen_[past.verb] = true;
    for (has_grown_ = true; std::exchange(has_grown_, false); ++round_) {
      arrive(story_.opening.verb.value_or(map_.director), opening_state());
      for (int point = 0; point <= map_.director; ++point) {
        if (is_reached_[point]) point == map_.director ? direct() : happen(point);
        if (limits_.work > most_work) return false;
      }
    }
    return true;
  }

  std::optional<Proof> proof_of(const Target& target) const {
    const bool is_option = target.kind == Target::Kind::option;
    if (is_option ? is_taken_[target.id] : is_reached_[target.id]) return std::nullopt;
    const int first = is_option ? map_.options[target.id].from : target.id;
    Proof proof = {Proof::Kind::no_way_in};
    std::set<std::uint32_t> conditions;
    std::vector<int> behind;
    std::set<int> seen;
    const auto look_back = [&](const Map::Way& way, int to) {
      if (!is_reached_[way.from]) {
        if (seen.insert(way.from).second) behind.push_back(way.from);
      } else if (const Rule* closed = way.option != nullptr       ? closed_options_[way.option->id]
                                      : way.from == map_.director ? closed_scenes_[to]
                                                                  : nullptr) {
        conditions.insert(closed->source);
      }
    };
    look_back(is_option ? map_.options[target.id] : Map::Way{first}, first);
    for (std::size_t next = 0; next < behind.size();) {
      const int point = behind[next++];
      if (point != map_.director && (is_option || point != first)) proof.places.push_back(point);
      for (const Map::Way& way : map_.ways_in[point]) look_back(way, point);
    }
    for (const std::uint32_t source : conditions) {
      proof.kind = Proof::Kind::condition;
      proof.conditions.push_back({world_.sources[source]});
    }
    return proof;
  }

 private:
  using State = Limits::State;
  static constexpr std::size_t most_values = 2'000'000;

  State opening_state() {
    State state;
    for (int id = 0; id < std::ssize(world_.variables); ++id)
      state.push_back(limits_.stored(id, stats::any_number));
    for (int id = 0; id < std::ssize(state); ++id) {
      const story::Variable& variable = world_.variables[id];
      const auto start_at = [&](std::optional<int> cell) {
        const Rule* start = story_.start_of(variable, cell);
        return limits_.stored(id, start == nullptr ? stats::any_number : limits_.of(start->tree, state));
      };
      Interval starts = start_at(world_.has_own_start_in_every_cell(id) ? std::optional(0) : std::nullopt);
      for (const auto& [cell, start] : variable.own_starts) starts = story::hull(starts, start_at(cell));
      state[id] = starts;
    }
    limits_.run(story_.opening.set, state);
    limits_.run(story_.opening.given, state);
    // A context that cannot be met is the search's to report.
    if (State met = state; story_.opening.require && limits_.assume(story_.opening.require->tree, true, met))
      return met;
    return state;
  }

  // A limit that keeps moving is moved by ever more, so that this ends.
  void arrive(int point, const State& state) {
    constexpr int patient_rounds = 24;
    limits_.work += state.size();
    has_grown_ = has_grown_ || !is_reached_[point];
    is_reached_[point] = true;
    if (point != map_.director) may_happen_[point] = true;
    State& known = arrivals_[is_shared_ ? 0 : point];
    if (known.empty()) known = state;
    for (int id = 0; id < std::ssize(state); ++id) {
      const bool falls = state[id].low<known[id].low, rises = state[id].high> known[id].high;
      if (!falls && !rises) continue;
      const Interval wider = round_ < patient_rounds ? state[id] : limits_.stored(id, stats::any_number);
      known[id] = {falls ? std::min(wider.low, state[id].low) : known[id].low,
                   rises ? std::max(wider.high, state[id].high) : known[id].high};
      has_grown_ = true;
    }
  }

  // The first of the conditions that cannot hold, if any.
  const Rule* closing(std::initializer_list<const std::optional<Rule>*> conditions, State& state) {
    limits_.work += state.size();
    for (const std::optional<Rule>* condition : conditions) {
      if (*condition && !limits_.assume((*condition)->tree, true, state)) return &**condition;
    }
    return nullptr;
  }

  void happen(int id) {
    const story::Verb& verb = world_.verbs[id];
    if (verb.is_ending) return;
    State after = arrivals_[is_shared_ ? 0 : id];
    limits_.run(verb.effects, after);
    for (const story::Role& role : verb.roles) {
      State cast = after;
      const bool has_reactor = limits_.assume(role.who.tree, true, cast);
      for (const story::Option& option : role.options) {
        State state = cast;
        closed_options_[option.id] = has_reactor ? closing({&option.among, &option.when}, state) : &role.who;
        if (closed_options_[option.id] != nullptr) continue;
        is_taken_[option.id] = true;
        limits_.run(option.effects, state);
        arrive(option.verb.value_or(map_.director), state);
      }
    }
    if (verb.asks_director) arrive(map_.director, after);
  }

  void direct() {
    State after = arrivals_[is_shared_ ? 0 : map_.director];
    limits_.run(world_.director.effects, after);
    for (const int verb : world_.scenes) {
      State state = after;
      const story::Scene& scene = *world_.verbs[verb].scene;
      closed_scenes_[verb] = closing({&scene.when, &scene.cooldown}, state);
      if (closed_scenes_[verb] == nullptr) arrive(verb, state);
    }
  }

  const story::Story& story_;
  const story::World& world_;
  const Map& map_;
  std::vector<bool> may_happen_;
  Limits limits_;
  bool is_shared_;  // there is no room for a state at each point
  std::vector<State> arrivals_;
  std::vector<bool> is_reached_, is_taken_;
  std::vector<const Rule*> closed_options_, closed_scenes_;
  int round_ = 0;
  bool has_grown_ = false;
};

}  // namespace

std::vector<std::optional<Proof>> disprove(const story::Story& story, const Map& map,
                                           std::span<const Target> targets) {
  std::vector<std::optional<Proof>> proofs(targets.size());
  WorldProver prover(story, map);
  if (!prover.follow_all()) return proofs;
  for (std::size_t id = 0; id < targets.size(); ++id) proofs[id] = prover.proof_of(targets[id]);
  return proofs;
}

}  // namespace oddsmith::routes::world
