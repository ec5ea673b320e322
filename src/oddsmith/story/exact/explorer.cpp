#include "oddsmith/story/exact/explorer.h"

#include <algorithm>

#include "oddsmith/story/exact/odds.h"
#include "oddsmith/story/scalar/decisions.h"

namespace oddsmith::story::exact {
namespace {

using scalar::Frame;

// In events, from a state or from an open choice. It bounds the depth of the calls.
constexpr std::size_t longest_way = 16;

// A draw is a fork here and has no address, so no step is needed.
Frame frame_after(const Event& event, Phase phase) {
  return Frame::of_event(static_cast<float>(event.subject), static_cast<float>(event.object), phase, 0);
}

}  // namespace

Explorer::Explorer(const Plan& plan)
    : seen(plan.story.empty_tally()),
      plan_(plan),
      world_(plan.story.world),
      player_(std::make_unique<Branching>(plan, budget)),
      situation_(static_cast<Branching&>(player_.situation())),
      keys_(plan, situation_) {
  for (const Verb& verb : world_.verbs) habits_.emplace_back(verb.roles.size());
  threads::Forks first_way;
  situation_.begin_step(first_way);
  situation_.draw_starts(0, 0);  // for the variables that no state holds
}

// Calls `step` with its forks for each way that its draws can fall, and puts the situation back after each.
template <class Step>
void Explorer::each_way_of(const Step& step) {
  threads::Forks forks;
  for (const std::size_t mark = situation_.change_count();; budget.spend(1)) {
    situation_.begin_step(forks);
    step(std::as_const(forks));
    situation_.undo_to(mark);
    if (visitor_ == nullptr || !forks.next_way()) return;
  }
}

// `decide` makes a trial, and `follow` goes on from one pick.
template <class Decide, class Follow>
void Explorer::each_pick_of(const Decide& decide, const Follow& follow) {
  const auto follow_from = [&](std::size_t first) {
    budget.spend(picks_.size() - first);
    for (std::size_t i = first; i < picks_.size() && visitor_ != nullptr; ++i) follow(Pick(picks_[i]));
    picks_.resize(first);
  };
  const std::size_t first = picks_.size(), mark = situation_.change_count();
  std::size_t ways = 0, joined = 0;
  each_way_of([&](const threads::Forks& forks) {
    const std::size_t own = picks_.size();
    decide(forks);
    // A way that has drawn a start goes on from a situation of its own.
    if (situation_.change_count() != mark) return follow_from(own);
    ++ways;
    if (ways == 1 || picks_.size() - first < 2 * joined + 1024) return;
    join_picks(first);
    joined = picks_.size() - first;
  });
  if (ways > 1) join_picks(first);
  follow_from(first);
}

void Explorer::join_picks(std::size_t first) {
  const auto what = [](const Pick& pick) { return std::tuple(pick.reactor, pick.choice, pick.target); };
  std::ranges::stable_sort(std::span(picks_).subspan(first), {}, what);
  std::size_t end = first + 1;
  for (std::size_t i = end; i < picks_.size(); ++i) {
    if (what(picks_[i]) == what(picks_[end - 1])) {
      picks_[end - 1].chance += picks_[i].chance;
    } else {
      picks_[end++] = picks_[i];
    }
  }
  picks_.resize(end);
}

template <class IdOf>
void Explorer::add_picks(const Trial& trial, double chance, const IdOf& id_of) {
  if (!trial.chosen) return picks_.push_back({.chance = chance});
  const std::span<const double> odds = situation_.choice_odds();
  for (std::size_t i = 0; i < trial.offers.size(); ++i) {
    const Offer& offer = trial.offers[i];
    if (offer.open) seen.offered[id_of(offer.choice)] = 1;
    if (odds.empty() ? i != *trial.chosen : !(odds[i] > 0)) continue;
    seen.chosen[id_of(offer.choice)] = 1;
    picks_.push_back({offer.choice, trial.reactor, offer.target, odds.empty() ? chance : chance * odds[i]});
  }
}

void Explorer::note_faults() {
  for (const std::uint32_t source : situation_.faults) seen.faults[source].add(0);
  situation_.faults.clear();
}

void Explorer::for_each_way(std::string_view from, const Visitor& visitor) {
  if (end_at(world_, from)) return;
  visitor_ = &visitor;
  way_.events.clear();
  way_.choice = way_.branch = events_before_choice_ = 0;
  picks_.clear();
  situation_.begin_state();
  from.empty() ? open() : play(keys_.load(from), 1);
}

void Explorer::for_each_way_after(const Event& event, const Option& option, int reactor, int target,
                                  const Visitor& visitor) {
  visitor_ = &visitor;
  way_ = {.choice = 1};
  situation_.begin_state();
  take(event, option, reactor, target, 1);
}

void Explorer::open() {
  each_way_of([&](const threads::Forks& forks) {
    if (player_.attempt_context(0, 0)) return situation_.faults.clear();
    note_faults();
    const Event& cast = player_.latest();
    const std::optional<int> verb = plan_.story.opening.verb;
    const Position first = {verb.value_or(plan_.director()),
                            {verb.value_or(start_verb), cast.subject, cast.object}};
    // A player sees the starts, so they cannot wait until they are read.
    for (int id = 0; plan_.has_open_choices && id < world_.names.variables.size(); ++id) {
      if (plan_.kept[first.point][id]) situation_.settle_starts(id);
    }
    visit(keys_.save(first), forks.chance());
  });
}

bool Explorer::is_cut(int point) const {
  const bool has_second_choice = way_.choice != 0 && point != plan_.director() &&
                                 std::ranges::any_of(world_.verbs[point].roles, &Role::is_player);
  // Drawing a start multiplies the ways as the plan cannot foresee.
  return plan_.is_cut[point] || way_.events.size() - events_before_choice_ >= longest_way ||
         situation_.has_drawn_start() || has_second_choice;
}

void Explorer::arrive(Position position, double chance) {
  if (!is_cut(position.point)) return play(position, chance);
  if (position.point == plan_.director() && !may_find_no_scene(position.event))
    position.event.verb = start_verb;
  visit(keys_.save(position), chance);
}

void Explorer::play(const Position& position, double chance) {
  position.point == plan_.director() ? direct(position.event, chance) : happen(position.event, chance);
}

void Explorer::happen(const Event& event, double chance) {
  const Verb& verb = world_.verbs[event.verb];
  way_.events.push_back(event);
  seen.events[event.verb] = 1;
  const std::size_t mark = situation_.change_count();
  situation_.record(event);
  after(verb.effects, frame_after(event, Phase::event), chance,
        [&](double so_far) { verb.is_ending ? stop(event, so_far) : react(event, 0, so_far); });
  situation_.undo_to(mark);
  way_.events.pop_back();
}

// Calls `go_on` with the chance so far, for each way that the effects can turn out.
template <class GoOn>
void Explorer::after(const std::vector<Effect>& effects, const Frame& frame, double chance,
                     const GoOn& go_on) {
  if (effects.empty()) return go_on(chance);
  each_way_of([&](const threads::Forks& forks) {
    situation_.run(effects, frame);
    note_faults();
    go_on(chance * forks.chance());
  });
}

// Tries the verb's roles from this one on.
void Explorer::react(const Event& event, std::size_t place, double chance) {
  const Verb& verb = world_.verbs[event.verb];
  if (place == verb.roles.size())
    return verb.asks_director ? arrive({plan_.director(), event}, chance) : stop(event, chance);
  const Role& role = verb.roles[place];
  if (plan_.is_open(role)) return leave_open(event, place, chance);
  const Frame frame = frame_after(event, Phase::event);
  // A table offers all of its options, though play goes no further than the first that is open.
  const std::vector<bool>& continues = plan_.continues_table[event.verb];
  for (std::size_t later = place + 1; !continues[place] && later < continues.size() && continues[later];
       ++later)
    note_offers(verb.roles[later], frame);
  const auto decide = [&](const threads::Forks& forks) {
    Habit& habit = habits_[event.verb][place];
    if (habit.subject == event.subject && habit.object == event.object) {
      for (const Pick& pick : habit.picks) picks_.push_back(pick);
      return;
    }
    const auto first = static_cast<std::ptrdiff_t>(picks_.size());
    Trial trial = scalar::cast_role(situation_, role, frame);
    scalar::choose_option(situation_, role, frame, trial);
    note_faults();
    add_picks(trial, forks.chance(), [&](int option) { return role.options[option].id; });
    if (situation_.step_is_constant())
      habit = {event.subject, event.object, {picks_.begin() + first, picks_.end()}};
  };
  each_pick_of(decide, [&](const Pick& pick) {
    if (pick.choice == Pick::none) return react(event, place + 1, chance * pick.chance);
    take(event, role.options[pick.choice], pick.reactor, pick.target, chance * pick.chance);
  });
}

// The player knows who acts and what is open, so each way that those can fall is a choice of its own.
void Explorer::leave_open(const Event& event, std::size_t place, double chance) {
  const Role& role = world_.verbs[event.verb].roles[place];
  const Frame frame = frame_after(event, Phase::event);
  each_way_of([&](const threads::Forks& forks) {
    Trial trial = scalar::cast_role(situation_, role, frame);
    scalar::choose_option(situation_, role, frame, trial);
    note_faults();
    const double so_far = chance * forks.chance();
    std::erase_if(trial.offers, [](const Offer& offer) { return !offer.open; });
    if (trial.offers.empty()) return react(event, place + 1, so_far);
    budget.spend(trial.offers.size());
    const bool is_choice = trial.offers.size() > 1;
    if (is_choice) {
      way_.choice = branches_ + 1;
      events_before_choice_ = way_.events.size();
    }
    for (const Offer& offer : trial.offers) {
      const Option& option = role.options[offer.choice];
      seen.offered[option.id] = seen.chosen[option.id] = 1;
      way_.branch = is_choice ? ++branches_ : 0;
      way_.option = static_cast<std::uint32_t>(option.id);
      take(event, option, trial.reactor, offer.target, so_far);
    }
    way_.choice = way_.branch = events_before_choice_ = 0;
  });
}

void Explorer::take(const Event& event, const Option& option, int reactor, int target, double chance) {
  const Frame frame = frame_after(event, Phase::event);
  each_way_of([&](const threads::Forks& forks) {
    const std::optional<Event> next = scalar::take_option(situation_, option, reactor, target, frame);
    note_faults();
    arrive(next ? Position{next->verb, *next} : Position{plan_.director(), event}, chance * forks.chance());
  });
}

void Explorer::note_offers(const Role& role, const Frame& frame) {
  each_way_of([&](const threads::Forks& /*forks*/) {
    Trial trial = scalar::cast_role(situation_, role, frame);
    scalar::choose_option(situation_, role, frame, trial);
    note_faults();
    for (const Offer& offer : trial.offers) seen.offered[role.options[offer.choice].id] |= offer.open ? 1 : 0;
  });
}

void Explorer::direct(const Event& latest, double chance) {
  const Frame frame = frame_after(latest, Phase::director);
  const auto decide = [&](const threads::Forks& forks) {
    const Trial trial = scalar::pick_scene(situation_, frame);
    note_faults();
    add_picks(trial, forks.chance(), [&](int verb) { return scene_id(world_, verb); });
  };
  after(world_.director.effects, frame, chance, [&](double so_far) {
    each_pick_of(decide, [&](const Pick& pick) {
      if (pick.choice == Pick::none) return stop(latest, so_far * pick.chance);
      arrive({pick.choice, {pick.choice, latest.subject, latest.object}}, so_far * pick.chance);
    });
  });
}

// A threadkiller is named after the latest verb. Where there can be none, a state need not hold that verb.
bool Explorer::may_find_no_scene(const Event& latest) {
  if (!plan_.may_lack_scenes) return false;
  const Frame frame = frame_after(latest, Phase::director);
  const auto is_open = [&](int verb) { return scalar::scene_offer(situation_, verb, frame).open; };
  bool may = false;
  each_way_of([&](const threads::Forks& /*forks*/) {
    situation_.run(world_.director.effects, frame);
    may = std::ranges::none_of(plan_.probed_scenes, is_open) || may;
    note_faults();
  });
  return may;
}

void Explorer::stop(const Event& last, double chance) {
  std::string key = end_key(last.verb);
  const Frame frame = frame_after(last, Phase::measure);
  std::vector<stats::Mass> values;
  for (const Rule& measure : plan_.story.measures) {
    values.clear();
    each_way_of([&](const threads::Forks& forks) {
      const double value = situation_.value(measure, Use::inclination, frame).value();
      note_faults();
      values.push_back({std::isfinite(value) ? as_meant(value) : value, forks.chance()});
    });
    threads::append_measure(key, values);
  }
  visit(key, chance);
}

void Explorer::visit(std::string_view key, double chance) {
  way_.to = key;
  way_.chance = std::max(chance, 1e-300);  // What is possible stays so.
  if (visitor_ != nullptr && !(*visitor_)(way_)) visitor_ = nullptr;
}

}  // namespace oddsmith::story::exact
