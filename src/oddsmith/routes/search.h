// One pass over a story's states, an event at a time, that goes on from at most so many after each. A pass
// that is wide enough to leave none out is a proof of what it does not find.
#pragma once

#include <functional>

#include "oddsmith/routes/terrain.h"

namespace oddsmith::routes {

struct Pass {
  static constexpr std::uint32_t no_route = ~0U;

  std::size_t width = 0;
  std::uint64_t seed = 0;
  std::uint32_t max_events = 0;
  std::uint64_t most_work = 0;  // of the space, since it was made
  // The targets to steer for, in the order that they get a turn.
  std::vector<std::size_t> wanted = {};
  // By target: only a route with fewer events is news. The callee of `found` lowers it.
  std::span<const std::uint32_t> to_beat = {};
  std::function<void(std::size_t target, const Route&)> found = nullptr;
};

struct PassResult {
  std::uint64_t states = 0;
  std::int64_t complete_to = -1;  // it has played every thread of up to so many events
  bool is_exhaustive = false;     // and there are no other states
  bool met_max_events = false;
  bool has_start = false;
  bool is_cut_short = false;
  bool is_out_of_memory = false;
};

PassResult search(Space& space, const Pass& pass, const parallel::Control& control);

}  // namespace oddsmith::routes
