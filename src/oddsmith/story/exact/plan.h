// A story cut down to what can change its course, and what a state must hold of it at each point of flow.h.
#pragma once

#include <boost/dynamic_bitset.hpp>

#include "oddsmith/story/exact/pools.h"
#include "oddsmith/story/usage.h"
#include "oddsmith/story/vector/layout.h"

namespace oddsmith::story::exact {

using vector::Counter;

// A set of items: the variables, then the bags, then the counters.
using Items = boost::dynamic_bitset<>;

Story with_exact_precision(Story story);

struct Plan {
  explicit Plan(Story whole) : Plan(with_exact_precision(std::move(whole)), false) {}
  // The story must have that precision.
  Plan(Story precise, bool leaves_choices_open);

  int director() const { return static_cast<int>(story.world.verbs.size()); }  // its point
  std::size_t bag_item(int bag) const { return story.world.variables.size() + bag; }
  std::size_t counter_item(std::size_t counter) const {
    return bag_item(0) + story.world.bags.size() + counter;
  }
  std::size_t item_count() const { return counter_item(counters.size()); }
  int cells_of(const Counter& counter) const {
    return story.world.cell_count((counter.by_subject ? 1 : 0) + (counter.by_object ? 1 : 0));
  }
  std::string item_name(std::size_t item) const;

  bool is_open(const Role& role) const { return has_open_choices && role.is_player; }

  // It has the same threads with the same odds. The `site` of a history call or of `events` is its counter.
  Story story;
  bool has_open_choices;  // the player's are then left to whoever reads the ways
  std::vector<Counter> counters;
  std::vector<float> caps;         // by counter: no formula tells a higher value from this one
  std::vector<int> once_counters;  // by verb, for a scene with `once`
  std::vector<Pool> pools;
  std::vector<std::vector<bool>> continues_table;  // as in tables.h
  std::vector<Items> kept;  // by point: those that differ between threads and may yet be read
  std::vector<std::vector<std::uint8_t>> until_read;  // as in recency.h
  std::vector<bool> is_cut;                           // by point: states are kept there
  bool may_lack_scenes = true;                        // the director may find none open
  std::vector<int> probed_scenes;                     // as in flow.h
};

// The formulas of a point's verb, or those of the director and all scenes.
void for_each_usage_at(Story& story, int point, const UsageVisitor& visitor);

constexpr bool is_counted(Kind kind) { return kind == Kind::events || formula::is_history(kind); }

}  // namespace oddsmith::story::exact
