// A story compiled for the wavefront: a program for the start, for each verb and role, and for the director.
#pragma once

#include "oddsmith/story/vector/opening.h"

namespace oddsmith::story::vector {

// Leaves an option's place, or their number for no reaction, in the result column, and the next ticket.
struct RoleProgram {
  formula::Program scoring;  // runs first, once for each actor, if the role goes to the keenest
  formula::Program choice;
};

struct VerbProgram {
  formula::Program event;  // records it and runs its effects; empty if the first role's program does that too
  std::vector<RoleProgram> roles;
};

struct ThreadPrograms {
  const Story& story;
  Layout layout;
  AttemptSearch search;
  std::vector<float> fresh_row;  // what `start` does not store; empty if it stores everything
  formula::Program start;
  std::vector<VerbProgram> verbs;
  formula::Program director;
  std::vector<formula::Program> measures;

  // `kept` are terms that must be there to read when a thread ends, though no formula reads them.
  explicit ThreadPrograms(const Story& compiled, const std::vector<Expr>& kept = {});

  // A program for threads whose latest event is recorded.
  formula::Program after_event(Phase phase, const std::function<void(Lowering&, const Frame&)>& body) const;
};

}  // namespace oddsmith::story::vector
