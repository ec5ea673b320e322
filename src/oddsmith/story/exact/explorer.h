// Plays a story on from one state in every way that it can go.
//
// A state is a key of bytes: empty for the start, or an outcome, or the next event with the items that the
// plan keeps for it. Events that involve no chance are played through, so most of them make no state.
#pragma once

#include "oddsmith/story/exact/branching.h"
#include "oddsmith/story/scalar/player.h"
#include "oddsmith/threads/state_graph.h"

namespace oddsmith::story::exact {

struct Way {
  std::string to;
  double chance = 0;
  std::vector<Event> events = {};
};

// Of a state that is one.
std::optional<threads::End> end_at(const World& world, std::string_view key);

class Explorer {
 public:
  explicit Explorer(const Plan& plan);
  Explorer(const Explorer&) = delete;
  Explorer& operator=(const Explorer&) = delete;

  // Stops early if `visitor` returns false. From the start, the ways that fail the context are left out.
  void for_each_way(std::string_view from, const std::function<bool(const Way&)>& visitor);

  // Puts the state's items in place, and returns its event.
  Event load(std::string_view key);
  std::span<const float> item(std::size_t id) const { return situation_.item(id); }

  Forks forks;
  ThreadTally seen;  // only whether a count of events, offers, choices or faults is 0 means anything

 private:
  Turn play(const Event& event);
  void save(const Turn& turn);

  const Plan& plan_;
  scalar::Player player_;
  Branching& situation_;
  Way way_;
  std::vector<char> scratch_;
};

}  // namespace oddsmith::story::exact
