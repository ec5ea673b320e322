#include "oddsmith/story/reach.h"

#include <set>

#include "oddsmith/story/rules.h"

namespace oddsmith::story {
namespace {

void join_states(std::vector<Interval>& state, const std::vector<Interval>& other) {
  if (state.empty()) state = other;
  for (std::size_t id = 0; id < other.size(); ++id) state[id] = hull(state[id], other[id]);
}

// Whether an option or a scene that no thread took could lead on to more events.
bool has_untried_way(const World& world, const ThreadTally& tally) {
  const auto is_untried = [&](std::size_t way, std::optional<int> verb) {
    return tally.chosen[way] == 0 && (!verb || world.places[*verb].leads_on);
  };
  for (int verb = 0; verb < world.place_count(); ++verb) {
    if (world.verbs[verb].scene && is_untried(threads::scene_id(world, verb), verb)) return true;
    if (tally.events[verb] == 0 || world.verbs[verb].is_ending) continue;
    for (const Role& role : world.verbs[verb].roles) {
      for (const Option& option : role.options) {
        if (is_untried(option.id, option.verb)) return true;
      }
    }
  }
  return false;
}

std::uint32_t events_to_follow(const Story& story, const ThreadTally& tally) {
  if (has_untried_way(story.world, tally)) return story.max_events;
  const auto longest = static_cast<std::uint32_t>(tally.length_quantile(1));
  return std::min(story.max_events, longest + longest / 4 + 1);
}

}  // namespace

Reach::Reach(const Story& story, std::uint32_t events, Effort effort) : Reach(story, events, effort, true) {}

Reach::Reach(const Story& story, const ThreadTally& tally, Effort effort)
    : Reach(story, events_to_follow(story, tally), effort, has_untried_way(story.world, tally)) {}

Reach::Reach(const Story& story, std::uint32_t events, Effort effort, bool follows_all_growth)
    : story_(story),
      most_events_(static_cast<double>(events + story.opening.history.size())),
      effort_left_(static_cast<std::int64_t>(effort)),
      follows_all_growth_(follows_all_growth),
      after_(story.world.verbs.size()) {
  // With no room for a state at each verb, the stated ranges must do.
  constexpr std::size_t most_values = 1'000'000;
  if (after_.size() * story.world.variables.size() > most_values) return;
  const State opening = opening_state();
  follow(opening, events);
  // Only if the director opens can a thread stop before any event.
  if (!story.opening.verb) anywhere_ = opening;
  for (const State& state : after_) join_states(anywhere_, state);
  if (story.theoretical || between_events_.empty()) return;
  join_states(anywhere_, between_events_);
  for (std::size_t verb = 0; verb < after_.size(); ++verb) {
    if (!story.world.verbs[verb].is_ending) join_states(after_[verb], between_events_);
  }
}

Interval Reach::after(int verb, const Expr& tree, const stats::Summary& seen) const {
  const Interval followed = in(verb == start_verb ? anywhere_ : after_[verb], tree);
  if (!cut_short_ || seen.count() == 0) return followed;
  const Interval wider = hull(followed, seen.extrapolated_range()), stated = in({}, tree);
  return {std::max(wider.low, stated.low), std::min(wider.high, stated.high)};
}

Interval Reach::in(const State& state, const Expr& tree) const {
  return extremes_of(story_.world, tree, [&](const Expr& term) -> Interval {
    switch (term.kind) {
      case Kind::variable: return state.empty() ? within_range(term.id, stats::any_number) : state[term.id];
      case Kind::happened: return {0, 1};
      case Kind::since: return {0, never};
      default: return {0, most_events_};
    }
  });
}

Interval Reach::within_range(int variable, const Interval& value) const {
  const Variable& declared = story_.world.variables[variable];
  return {conformed(declared, value.low), conformed(declared, value.high)};
}

Reach::State Reach::opening_state() {
  const World& world = story_.world;
  State state(world.variables.size(), stats::any_number);
  for (int id = 0; id < world.names.variables.size(); ++id) {
    const Variable& variable = world.variables[id];
    const auto start_at = [&](std::optional<int> cell) {
      const Rule* start = story_.start_of(variable, cell);
      return within_range(id, start == nullptr ? stats::any_number : in(state, start->tree));
    };
    Interval starts = start_at(world.has_own_start_in_every_cell(id) ? std::optional(0) : std::nullopt);
    for (const auto& [cell, start] : variable.own_starts) starts = hull(starts, start_at(cell));
    state[id] = starts;
  }
  run(story_.opening.set, state);
  run(story_.opening.given, state);
  return state;
}

void Reach::run(const std::vector<Effect>& effects, State& state) {
  constexpr std::int64_t steps_a_node = 4;
  for (const auto& [variable, value, when, whom] : effects) {
    const Interval result = within_range(variable.id, in(state, value.tree));
    // An assignment to one cell leaves the others as they were.
    state[variable.id] = variable.args.empty() && !when ? result : hull(state[variable.id], result);
    formula::visit(value.tree, [this](const Expr& /*node*/) { effort_left_ -= steps_a_node; });
  }
}

// Returns whether that adds anything.
bool Reach::add(Arrivals& arrivals, const State& other) {
  // Steady gains double a range this often in 4,096 events, so more than that is compound growth.
  constexpr int most_doublings = 12;
  effort_left_ -= std::ssize(other);
  auto& [state, growth] = arrivals;
  growth.resize(story_.world.variables.size());
  if (state.empty()) return !(state = other).empty();
  bool grew = false;
  for (int id = 0; id < std::ssize(other); ++id) {
    const bool falls = other[id].low<state[id].low, rises = other[id].high> state[id].high;
    if (!falls && !rises) continue;
    if (!follows_all_growth_ && growth[id].doublings > most_doublings) {
      cut_short_ = true;
      continue;
    }
    const Interval wider = effort_left_ > 0 ? other[id] : within_range(id, stats::any_number);
    state[id] = {falls ? wider.low : state[id].low, rises ? wider.high : state[id].high};
    if (const double width = state[id].high - state[id].low; width >= 2 * growth[id].width)
      growth[id] = {width, growth[id].doublings + 1};
    grew = true;
  }
  return grew;
}

void Reach::follow(const State& opening, std::uint32_t events) {
  const World& world = story_.world;
  std::vector<Arrivals> before(after_.size());
  Arrivals at_director;
  std::set<int> grown;
  const auto arrive = [&](int verb, const State& state) {
    if (add(before[verb], state)) grown.insert(verb);
  };
  const auto ask_director = [&](State state) {
    if (!state.empty() && !world.director.effects.empty()) {
      run(world.director.effects, state);
      join_states(between_events_, state);
    }
    if (!add(at_director, state)) return;
    for (const int scene : world.scenes) arrive(scene, at_director.state);
  };
  story_.opening.verb ? arrive(*story_.opening.verb, opening) : ask_director(opening);

  for (std::uint32_t event = 0; event < events && !grown.empty(); ++event) {
    const std::set<int> happening = std::exchange(grown, {});
    for (const int verb : happening) {
      after_[verb] = before[verb].state;
      if (!story_.theoretical) run(world.verbs[verb].effects, after_[verb]);
    }
    State unanswered;
    for (const int id : happening) {
      const Verb& verb = world.verbs[id];
      if (verb.is_ending) continue;
      for (const Role& role : verb.roles) {
        for (const Option& option : role.options) {
          State changed = option.effects.empty() ? State() : after_[id];
          if (!changed.empty()) run(option.effects, changed);
          join_states(between_events_, changed);
          const State& state = changed.empty() ? after_[id] : changed;
          option.verb ? arrive(*option.verb, state) : join_states(unanswered, state);
        }
      }
      if (verb.asks_director && !world.scenes.empty()) join_states(unanswered, after_[id]);
    }
    ask_director(unanswered);
  }
}

std::vector<Interval> Story::measure_extremes(const ThreadTally& tally) const {
  if (measures.empty()) return {};
  const Reach reach(*this, tally, Reach::Effort::full);
  std::vector<Interval> all;
  all.reserve(measures.size());
  std::optional<Reach> as_played;
  for (const Rule& measure : measures) {
    const stats::Summary& seen = tally.measures[all.size()];
    Interval extremes = reach.after(start_verb, measure.tree, seen);
    // A loop that compounds past every limit would hide what one rare step can do in threads as long as
    // these.
    if (seen.lowest() < seen.highest() && std::isinf(extremes.high - extremes.low)) {
      if (!as_played) as_played.emplace(*this, tally.length_quantile(1), Reach::Effort::full);
      const Interval nearer = hull(as_played->after(start_verb, measure.tree), seen.extrapolated_range());
      extremes = {std::isinf(extremes.low) ? nearer.low : extremes.low,
                  std::isinf(extremes.high) ? nearer.high : extremes.high};
    }
    all.push_back(extremes);
  }
  return all;
}

}  // namespace oddsmith::story
