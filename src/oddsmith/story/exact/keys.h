// A state as a key of bytes: empty for the start, or an outcome with its measures, or a position with the
// items that the plan keeps for its point.
#pragma once

#include "oddsmith/story/exact/branching.h"
#include "oddsmith/threads/state_graph.h"

namespace oddsmith::story::exact {

struct Position {
  int point = 0;
  // The next event; at the director, the latest. Its verb matters there only if the thread may die of it.
  Event event;
};

// Of a state that is one.
std::optional<threads::End> end_at(const World& world, std::string_view key);
// Its measures are yet to be appended.
std::string end_key(int last_verb);

class Keys {
 public:
  Keys(const Plan& plan, Branching& situation);

  // Valid until the next call.
  std::string_view save(const Position& position);
  // Puts the state's items in place.
  Position load(std::string_view key);

 private:
  // One item that a state holds.
  struct Field {
    std::span<float> values;
    // No later read can tell a since() from its cap once it has come this far. No value is at least NaN.
    float as_good_as_cap = std::numeric_limits<float>::quiet_NaN();
    float cap = 0;
  };

  const std::vector<Field>& fields_at(int point);

  const Plan& plan_;
  Branching& situation_;
  std::vector<std::vector<Field>> fields_;  // by point, once it is asked for
  std::vector<char> bytes_;
};

}  // namespace oddsmith::story::exact
