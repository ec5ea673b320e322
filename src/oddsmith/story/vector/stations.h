// The stops on a thread's way through a step: a verb's event, each of its roles, the director. Each is a
// program that leaves the number of an exit in the result column. These functions write those programs.
#pragma once

#include "oddsmith/story/vector/opening.h"

namespace oddsmith::story::vector {

struct Station {
  static constexpr int no_role = -1;

  int verb = start_verb;
  int role = no_role;         // the director is role 0 of start_verb, as in a RoleRef
  bool begins_event = false;  // it records the event and runs its effects
  // A role has an exit for each option and then one for no reaction. An event has only that one.
  std::uint32_t first_exit = 0, exit_count = 1;
  std::vector<std::size_t> always_offered = {};  // these are not counted in play
};

// Those of a verb, in the order that a thread meets them.
std::vector<Station> stations_of(const Story& story, int verb);

// When the chosen option's effects run.
enum class Consequences { now, later };

// Also writes the next ticket, where there is a role and more than one actor.
void lower_station(Lowering& lowering, Station& station, Consequences consequences);

// The exits are the scenes, and then a stop for each tag.
void lower_director(Lowering& lowering, Station& station);

// Returns what a row must be filled with beforehand, if anything.
std::vector<float> lower_start(Lowering& lowering, const Layout& layout, const AttemptSearch& search,
                               const Station& station);

}  // namespace oddsmith::story::vector
