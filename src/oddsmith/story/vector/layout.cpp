#include "oddsmith/story/vector/layout.h"

#include <algorithm>
#include <ranges>
#include <set>

#include "oddsmith/story/vector/breadth.h"
#include "oddsmith/story/vector/packing.h"
#include "oddsmith/story/vector/proofs.h"
#include "oddsmith/story/vector/sight.h"

namespace oddsmith::story::vector {
namespace {

using formula::Bounds;
using Storage = Slot::Storage;

constexpr int most_eager_cells = 64;
constexpr std::size_t most_counter_cells = 4096;
constexpr std::size_t most_starts_without_table = 3;

class Planner {
 public:
  Planner(const Story& story, Layout& layout)
      : story_(story),
        world_(story.world),
        layout_(layout),
        most_events_(static_cast<float>(story.max_events + story.opening.history.size())) {}

  void plan(const std::vector<Expr>& kept) {
    add_slots();
    note_opening();
    read_.clear();  // What only the opening reads need not be kept.
    note_play();
    for (const Expr& term : kept) note(Rule{term});
    note_effects();
    choose_storage();
    layout_.is_broad = is_broad(story_);
    pack_words(layout_, world_);
    place_slots();
    add_tables();
  }

 private:
  int add_slot(int arity, const Bounds& bounds) {
    layout_.slots.push_back({arity, world_.cell_count(arity), bounds});
    return static_cast<int>(layout_.slots.size() - 1);
  }

  void add_slots() {
    for (std::size_t id = 0; id < world_.variables.size(); ++id) {
      const Variable& variable = world_.variables[id];
      add_slot(world_.names.arities[id],
               Bounds::between(variable.low, variable.high, variable.type != Variable::Type::number));
    }
    for (int id = 0; id < world_.names.variables.size(); ++id) {
      if (!world_.variables[id].is_wide) continue;
      const int tail = add_slot(world_.names.arities[id], formula::tail_bounds);
      layout_.slots[id].tail = tail;
      layout_.slots[tail].tail_of = id;
    }
    for (const Bag& bag : world_.bags) {
      layout_.first_token_slot.push_back(static_cast<int>(layout_.slots.size()));
      for (const auto& [token, count] : bag) add_slot(0, Bounds::between(0, static_cast<float>(count), true));
    }
    layout_.attempt_slot = add_slot(0, Bounds::between(0, max_attempts, true));
  }

  int slot_of(const Counter& counter) {
    if (!layout_.counters.contains(counter)) {
      const int slot = add_slot((counter.by_subject ? 1 : 0) + (counter.by_object ? 1 : 0),
                                Bounds::between(0, most_events_, true));
      layout_.counters[counter] = slot;
      layout_.counter_in_slot[slot] = counter;
    }
    return layout_.counters[counter];
  }

  std::vector<int> slots_read_by(const Rule& rule) {
    std::vector<int> slots;
    formula::visit(rule.tree, [&](const Expr& node) {
      if (node.kind == Kind::variable) slots.push_back(node.id);
      if (formula::is_history(node.kind)) slots.push_back(slot_of(Counter::of(node)));
      if (node.kind == Kind::count || node.kind == Kind::since) counted_.insert(slots.back());
      for (std::size_t token = 0; node.kind == Kind::draw && token < world_.bags[node.id].size(); ++token) {
        slots.push_back(layout_.first_token_slot[node.id] + static_cast<int>(token));
      }
    });
    return slots;
  }

  void note(const Rule& rule) {
    for (const int slot : slots_read_by(rule)) read_.insert(slot);
  }

  void note(const std::optional<Rule>& rule) {
    if (rule) note(*rule);
  }

  void note(const std::vector<Effect>& effects) {
    for (const Effect& effect : effects) {
      note(effect.value);
      for_each_aiming_rule(effect, [this](const Rule& rule) { note(rule); });
      written_.insert(effect.variable.id);
    }
  }

  void note_opening() {
    const Context& opening = story_.opening;
    for (const auto* rule : {&opening.subject, &opening.object, &opening.require}) note(*rule);
    note(opening.set);
    note(opening.given);
  }

  void note_play() {
    for (const Verb& verb : world_.verbs) {
      for (const Role& role : verb.roles) {
        for_each_rule(role, [this](const Rule& rule) { note(rule); });
        for (const Option& option : role.options) note(option.object);
      }
    }
    note(world_.director.temperature);
    const std::vector<bool> asks_later =
        world_.scenes.empty() ? std::vector<bool>() : leads_to_director(world_, layout_.dials);
    for (const int verb : world_.scenes) {
      const Scene& scene = *world_.verbs[verb].scene;
      note(scene.when);
      note(scene.desirability);
      note(scene.priority);
      // A cooldown of 0 needs no counter.
      if (scene.cooldown && always_holds(world_, layout_.dials, *scene.cooldown)) {
        slots_read_by(*scene.cooldown);
      } else {
        note(scene.cooldown);
      }
      if (!scene.once) continue;
      const int slot = slot_of(Counter{verb});
      if (asks_later[verb] || !story_.opening.history.empty()) read_.insert(slot);
    }
    for (const Rule& measure : story_.measures) note(measure);
    if (!story_.steering) return;
    for (const Sense& sense : story_.steering->senses) note(Rule{sense.term});
  }

  // What an effect reads matters only if its variable does, or if it draws from a bag or may be a fault.
  void note_effects() {
    std::vector<std::vector<int>> feeders(world_.variables.size());
    for_each_effect_list(world_, [&](const std::vector<Effect>& effects) {
      for (const Effect& effect : effects) {
        const int id = effect.variable.id;
        written_.insert(id);
        bool matters = effect.value.tree.kind == Kind::draw;
        std::vector<int> slots;
        const auto add = [&](const Rule& rule) {
          std::ranges::copy(slots_read_by(rule), std::back_inserter(slots));
          matters = matters || read_.contains(id) || may_fault(world_, layout_.dials, rule, Use::assignment);
        };
        add(effect.value);
        for_each_aiming_rule(effect, add);
        matters ? read_.insert(slots.begin(), slots.end())
                : void(feeders[id].insert(feeders[id].end(), slots.begin(), slots.end()));
      }
    });
    for (std::vector<int> waiting(read_.begin(), read_.end()); !waiting.empty();) {
      const int slot = waiting.back();
      waiting.pop_back();
      if (slot >= std::ssize(feeders)) continue;
      for (const int feeder : feeders[slot]) {
        if (read_.insert(feeder).second) waiting.push_back(feeder);
      }
    }
  }

  static bool starts_alike_in_every_thread(const Variable& variable) {
    return variable.start && !differs_between_threads(*variable.start) &&
           std::ranges::none_of(variable.own_starts | std::views::values, differs_between_threads);
  }

  Storage storage_of_variable(int id) {
    const bool changes = written_.contains(id);
    if (starts_alike_in_every_thread(world_.variables[id])) return changes ? Storage::stored : Storage::none;
    if (layout_.slots[id].cells <= most_eager_cells) return Storage::stored;
    layout_.slots[layout_.attempt_slot].storage = Storage::stored;
    return changes ? Storage::lazy : Storage::none;
  }

  void choose_storage() {
    std::size_t counter_cells = 0;
    for (const int id : read_) {
      Slot& slot = layout_.slots[id];
      slot.is_read = true;
      slot.storage = id < world_.names.variables.size() ? storage_of_variable(id) : Storage::stored;
      if (slot.tail) layout_.slots[*slot.tail].storage = slot.storage;
      if (slot.arity > 0 && layout_.counter_in_slot.contains(id)) counter_cells += slot.cells;
    }
    layout_.has_log = counter_cells > std::max(most_counter_cells, static_cast<std::size_t>(most_events_));
    for (const auto& [counter, id] : layout_.counters) {
      Slot& slot = layout_.slots[id];
      if (layout_.has_log && slot.arity > 0 && slot.storage == Storage::stored)
        slot.storage = Storage::logged;
      // What is only asked whether it has happened takes one bit.
      if (slot.storage == Storage::stored && !counted_.contains(id)) slot.bounds.high = 1;
    }
  }

  void place_slots() {
    for (Slot& slot : layout_.slots) {
      if (slot.storage == Storage::stored || slot.storage == Storage::lazy)
        slot.place = layout_.record_size[slot.arity]++;
    }
    for (int arity = 0; arity <= 2; ++arity) {
      layout_.section_start[arity] = layout_.state_size;
      layout_.state_size += layout_.record_size[arity] * world_.cell_count(arity);
    }
    const std::uint32_t log_size = layout_.has_log ? static_cast<std::uint32_t>(most_events_) : 0;
    layout_.sight_start = (layout_.state_size + log_size + 3) / 4 * 4;
    // Rows start on 16 bytes, and not a power of two apart, which would crowd a few cache sets.
    layout_.row_size = layout_.sight_start + room_for_sights(story_);
    if (layout_.row_size > 0 && layout_.row_size % 64 == 0) layout_.row_size += 4;
  }

  void add_tables() {
    for (const std::vector<float>& tag : world_.tags)
      layout_.tag_tables.push_back(std::make_shared<std::vector<float>>(tag));
    layout_.start_tables.resize(layout_.slots.size());
    for (std::size_t id = 0; id < world_.variables.size(); ++id) {
      const Variable& variable = world_.variables[id];
      if (variable.own_starts.size() <= most_starts_without_table) continue;
      std::vector<float> heads(layout_.slots[id].cells, formula::not_a_number);
      std::vector<float> tails(heads.size());
      for (const auto& [cell, start] : variable.own_starts) {
        if (start.tree.kind != Kind::number) continue;
        const auto written = formula::Number<float>::of(start.tree.number);
        const bool is_narrow = start.tree.precision.width == formula::Precision::Width::narrow;
        const auto [head, tail] = conformed<float>(variable, is_narrow ? written.head : written);
        heads[cell] = head;
        tails[cell] = tail;
      }
      layout_.start_tables[id] = std::make_shared<std::vector<float>>(std::move(heads));
      if (const auto tail = layout_.slots[id].tail)
        layout_.start_tables[*tail] = std::make_shared<std::vector<float>>(std::move(tails));
    }
  }

  const Story& story_;
  const World& world_;
  Layout& layout_;
  float most_events_;
  std::set<int> read_, written_, counted_;
};

}  // namespace

Counter Counter::of(const Expr& call) {
  return {call.id, call.args[0].id != who::any, call.args[1].id != who::any, call.kind == Kind::since};
}

Expr Counter::term(bool is_flag) const {
  const auto index = [](bool is_each) { return Expr::of_actor(is_each ? who::subject : who::any); };
  return {.kind = is_flag     ? Kind::happened
                  : is_latest ? Kind::since
                              : Kind::count,
          .id = verb,
          .args = {index(by_subject), index(by_object)}};
}

Layout::Layout(const Story& story, const std::vector<Expr>& kept, Dials given_dials)
    : dials(std::move(given_dials)) {
  Planner(story, *this).plan(kept);
}

bool Layout::keeps(const std::vector<Expr>& kept) const {
  return std::ranges::all_of(kept, [this](const Expr& variable) { return slots[variable.id].is_read; });
}

}  // namespace oddsmith::story::vector
