#include "oddsmith/story/steering.h"

#include <cmath>

#include "oddsmith/story/foresight.h"
#include "oddsmith/story/story.h"
#include "oddsmith/story/usage.h"
#include "oddsmith/story/vector/layout.h"

namespace oddsmith::story {
namespace {

constexpr std::size_t most_senses = 256;

bool has_draw(const Effect& effect) {
  bool draws = formula::involves_chance(effect.value.tree);
  for_each_aiming_rule(effect,
                       [&](const Rule& rule) { draws = draws || formula::involves_chance(rule.tree); });
  return draws;
}

bool is_open_index(const Expr& index) { return index.id == who::subject; }

// The variables and counters that play reads and that differ between states, with who::subject for each
// index.
std::vector<Expr> terms_that_vary(const World& world, const vector::Layout& layout) {
  std::vector<Expr> terms;
  const Expr each = Expr::of_actor(who::subject);
  for (int id = 0; id < world.names.variables.size(); ++id) {
    const vector::Slot& slot = layout.slots[id];
    // One that is the same in every thread still tells the actors apart.
    if (slot.is_read && (slot.storage != vector::Slot::Storage::none || slot.cells > 1))
      terms.push_back({.kind = Kind::variable, .id = id, .args = std::vector(slot.arity, each)});
  }
  for (const auto& [counter, id] : layout.counters) {
    if (layout.slots[id].is_read) terms.push_back(counter.term(layout.slots[id].bounds.is_flag()));
  }
  return terms;
}

void add_for_the_two_parties(std::vector<Sense>& senses, const Expr& term) {
  for (const int first : {who::subject, who::object}) {
    Expr own = term;
    int actor = first;
    for (Expr& index : own.args) {
      if (is_open_index(index)) index.id = std::exchange(actor, who::subject + who::object - actor);
    }
    senses.push_back({std::move(own)});
  }
}

bool reads_events(const Story& story) {
  bool reads = false;
  Story copy = story;
  for_each_usage_and_measure(copy, [&reads](const Usage& usage) {
    reads = reads || has_node(usage.rule.tree, [](const Expr& node) { return node.kind == Kind::events; });
  });
  return reads;
}

// What bears most directly comes first, as a large world has more than a player can take in.
std::vector<Sense> senses_of(const Story& story) {
  const World& world = story.world;
  const vector::Layout layout(story);
  const std::vector<Expr> terms = terms_that_vary(world, layout);
  const auto cells_of = [&](const Expr& term) {
    return world.cell_count(static_cast<int>(std::ranges::count_if(term.args, is_open_index)));
  };
  std::vector<Sense> senses;
  if (reads_events(story)) senses.push_back({{.kind = Kind::events}});
  for (const int actor : {who::subject, who::object}) {
    if (world.cast_size() > 1) senses.push_back({Expr::of_actor(actor)});
  }
  for (const Expr& term : terms)
    cells_of(term) == 1 ? add_each_cell(senses, world, term) : add_for_the_two_parties(senses, term);
  for (int bag = 0; bag < world.names.bags.size(); ++bag) {
    for (int kind = 0; kind < std::ssize(world.bags[bag]); ++kind) {
      if (layout.slots[layout.first_token_slot[bag]].is_read)
        senses.push_back({{.kind = Kind::draw, .id = bag}, kind});
    }
  }
  for (const Expr& term : terms) {
    const bool is_fixed =
        term.kind == Kind::variable && layout.slots[term.id].storage == vector::Slot::Storage::none;
    if (cells_of(term) > 1 && !is_fixed && senses.size() + cells_of(term) <= most_senses)
      add_each_cell(senses, world, term);
  }
  senses.resize(std::min(senses.size(), most_senses));
  return senses;
}

threads::Sense described(const Sense& sense, const World& world) {
  const Expr& term = sense.term;
  if (term.kind == Kind::actor)
    return {formula::actor_text(term.id, world.names), 0, world.cast_size() - 1.0};
  if (term.kind == Kind::draw) {
    const auto [token, count] = *std::next(world.bags[term.id].begin(), sense.part);
    return {fmt::format("{:g} in {}", token, world.names.bags[term.id]), 0, static_cast<double>(count)};
  }
  const formula::Bounds bounds = term_bounds(world, term);
  return {term.kind == Kind::events ? "events" : formula::term_text(term, world.names), bounds.low,
          bounds.high, bounds.whole};
}

}  // namespace

bool Steering::may_change(const Sense& sense, const Option& option) const {
  const auto is_party = [](const Expr& node) {
    return node.kind == Kind::actor && (node.id == who::subject || node.id == who::object);
  };
  const auto writes_it = [&](const Effect& effect) { return effect.variable.id == sense.term.id; };
  return foresees &&
         ((option.verb && has_node(sense.term, is_party)) ||
          (sense.term.kind == Kind::variable && std::ranges::any_of(certain_effects(option), writes_it)));
}

std::span<const Effect> certain_effects(const Option& option) {
  return {option.effects.begin(), std::ranges::find_if(option.effects, has_draw)};
}

std::uint32_t point_after(const World& world, const Option& option) {
  const auto director = static_cast<std::uint32_t>(world.verbs.size());
  if (certain_effects(option).size() < option.effects.size())
    return director + 1 + static_cast<std::uint32_t>(option.id);
  return option.verb ? static_cast<std::uint32_t>(*option.verb) : director;
}

void add_each_cell(std::vector<Sense>& senses, const World& world, const Expr& term) {
  const auto open = std::ranges::find_if(term.args, is_open_index);
  if (open == term.args.end()) return senses.push_back({term});
  for (int actor = 0; actor < world.cast_size(); ++actor) {
    Expr own = term;
    own.args[open - term.args.begin()].id = actor;
    add_each_cell(senses, world, own);
  }
}

std::vector<threads::Sense> Story::senses() const {
  std::vector<threads::Sense> all;
  for (const Sense& sense : steering ? steering->senses : senses_of(*this))
    all.push_back(described(sense, world));
  return all;
}

// A strategy's time goes with the options that it weighs.
std::uint64_t Story::usual_threads() const {
  constexpr std::uint64_t tried = 32;
  constexpr double usual_offers = 1e8;
  if (!steering) return threads::default_threads;
  const ThreadTally tally = play(0, {0, tried}, {.jobs = 1});
  std::uint64_t offers = 0;
  for (const Verb& verb : world.verbs) {
    for (const Role& role : verb.roles) {
      for (const Option& option : role.options)
        offers += role.is_player ? tally.offered[option.id] * (option.among ? world.cast_size() : 1) : 0;
    }
  }
  return threads::threads_within(usual_offers * tried, offers);
}

std::unique_ptr<threads::Playable> Story::with_strategy(
    std::shared_ptr<const threads::Strategy> strategy) const {
  auto steered = std::make_unique<Story>(*this);
  steered->steering = std::make_shared<Steering>(Steering{senses_of(*this), std::move(strategy)});
  return steered;
}

}  // namespace oddsmith::story
