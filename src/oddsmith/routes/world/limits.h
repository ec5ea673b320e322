// What a formula can be, given what each variable can be. A proof rests on these limits, so they allow for
// rounding, and a value that may be NaN has none.
#pragma once

#include "oddsmith/story/extremes.h"
#include "oddsmith/story/story.h"

namespace oddsmith::routes::world {

using stats::Interval;

class Limits {
 public:
  using State = std::vector<Interval>;  // by variable, all its cells together

  // `may_happen` is by verb, and may change.
  Limits(const story::World& world, const std::vector<bool>& may_happen)
      : world_(world), may_happen_(may_happen) {}

  Interval of(const story::Expr& tree, const State& state);
  // As it would be stored.
  Interval stored(int variable, const Interval& value) const;
  // Narrows the state to where the condition has this truth. False if it never does.
  bool assume(const story::Expr& condition, bool truth, State& state);
  void run(const std::vector<story::Effect>& effects, State& state);

  std::uint64_t work = 0;

 private:
  Interval of_function(const story::Expr& call, const State& state);
  void narrow(const story::Expr& side, story::Kind comparison, const Interval& other, State& state) const;

  const story::World& world_;
  const std::vector<bool>& may_happen_;
};

}  // namespace oddsmith::routes::world
