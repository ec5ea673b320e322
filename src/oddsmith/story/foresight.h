// What can be told of a formula before play, from the bounds of what it reads. It runs the vector engine's
// compiler, which folds whatever the bounds settle.
#pragma once

#include <functional>
#include <map>
#include <tuple>

#include "oddsmith/formula/evaluate.h"
#include "oddsmith/story/world.h"

namespace oddsmith::story {

// Whatever the state of play.
formula::Bounds term_bounds(const World& world, const Expr& term);

class Foresight final : public formula::Environment<formula::Value> {
 public:
  // Asked about each constant, variable, actor, is(), draw() and history call.
  using BoundsOf = std::function<formula::Bounds(const formula::Expr& term)>;

  explicit Foresight(BoundsOf bounds_of) : bounds_of_(std::move(bounds_of)) {}
  explicit Foresight(const World& world)
      : bounds_of_([&world](const Expr& term) { return term_bounds(world, term); }) {}

  // If two calls give equal values though a term's bounds differed, that term does not count within them.
  formula::Value of(const formula::Expr& tree) { return number_of(tree).head; }
  formula::Number<formula::Value> number_of(const formula::Expr& tree) {
    return formula::evaluate(tree, *this).value;
  }

 private:
  formula::Number<formula::Value> look_up(const formula::Expr& term) override;
  formula::Value random_pick(std::uint32_t site, std::span<const formula::Value> weights) override;
  formula::Value random_word(std::uint32_t site, std::uint32_t round) override;
  formula::Value unknown(const void* place, float low, float high, const formula::Bounds& bounds);

  BoundsOf bounds_of_;
  formula::Graph graph_;
  std::map<std::tuple<const void*, float, float>, std::uint32_t> unknowns_;
};

}  // namespace oddsmith::story
