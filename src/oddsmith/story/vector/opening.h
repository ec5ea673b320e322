// Meeting the context: the program for one attempt, and the search for each thread's first success.
#pragma once

#include "oddsmith/formula/machine.h"
#include "oddsmith/parallel/driver.h"
#include "oddsmith/story/vector/lowering.h"

namespace oddsmith::story::vector {

struct Opening {
  Frame frame;
  Value met;
};

// Casts the context and sets its scene, for the attempt that `lowering` began with.
Opening lower_opening(Lowering& lowering, Value attempt);

class AttemptSearch {
 public:
  AttemptSearch(const Story& story, const Layout& layout);

  // The attempt that find() has left in its column: always 0 if the context cannot fail.
  Value attempt(Lowering& lowering) const;

  // Fills the attempt column for `count` threads from bindings.first_item. Returns false if cancelled.
  // Throws UnmetContext if a thread runs out of attempts.
  bool find(const Story& story, formula::Machine& machine, const formula::Bindings& bindings,
            std::size_t count, const parallel::Control& control) const;

 private:
  bool can_fail_ = false;
  formula::Program program_;
};

}  // namespace oddsmith::story::vector
