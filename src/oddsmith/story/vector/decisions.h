// Who acts and what they do, without branches: the counterpart of scalar/decisions.h.
#pragma once

#include "oddsmith/formula/machine.h"
#include "oddsmith/story/vector/lowering.h"

namespace oddsmith::story::vector {

struct Casting {
  Value actor;  // some valid actor even where nobody is found
  Value found;
};

// One of the actors for whom `filter` holds, uniformly. `excluded` is an actor or -1.
Casting cast_any(Lowering& lowering, const Rule* filter, Value excluded, std::uint32_t site,
                 const Frame& frame);

// For `keenest`, reads what the role's scoring program has left in its columns.
Casting cast_role(Lowering& lowering, const Role& role, const Frame& frame);

// The body of a scoring program, which runs once for each candidate and keeps the keenest so far.
void score_candidate(Lowering& lowering, const Role& role, const Frame& frame);

// Leaves the keenest actor for each lane in its column.
void run_scoring(formula::Machine& machine, const formula::Program& scoring,
                 const formula::Bindings& bindings, std::size_t lanes, int cast_size);

struct Decision {
  Value slice;                 // as in pies.h; `none` also where nobody was found
  std::vector<Value> offered;  // a flag for each option, or each scene
};

Decision choose_option(Lowering& lowering, const Role& role, const Frame& frame, const Casting& reactor);

// By slice: whether it is open.
std::vector<Value> open_slices(Lowering& lowering, const Role& role, const Frame& frame,
                               const Casting& reactor);

// The slice is a place in World::scenes, or their number if none is open.
Decision pick_scene(Lowering& lowering, const Frame& frame);

}  // namespace oddsmith::story::vector
