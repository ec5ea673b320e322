#include "oddsmith/story/foresight.h"

#include "oddsmith/story/rules.h"

namespace oddsmith::story {

formula::Bounds term_bounds(const World& world, const Expr& term) {
  using formula::Bounds;
  switch (term.kind) {
    case Kind::constant: return Bounds::exactly(world.constants[term.id]);
    case Kind::variable: {
      const Variable& variable = world.variables[term.id];
      return Bounds::between(variable.low, variable.high, variable.type != Variable::Type::number);
    }
    case Kind::actor:
      return term.id >= 0 ? Bounds::exactly(static_cast<float>(term.id))
                          : Bounds::between(0, static_cast<float>(world.cast_size() - 1), true);
    case Kind::draw:
      return Bounds::between(world.bags[term.id].begin()->first, world.bags[term.id].rbegin()->first);
    case Kind::is:
    case Kind::happened: return Bounds::between(0, 1, true);
    default: return Bounds::between(0, never, true);
  }
}

formula::Value Foresight::unknown(const void* place, float low, float high, const formula::Bounds& bounds) {
  const auto number = unknowns_.try_emplace({place, low, high}, unknowns_.size()).first->second;
  return graph_.add(formula::Op::parameter, number, {}, bounds);
}

formula::Number<formula::Value> Foresight::look_up(const formula::Expr& term) {
  const formula::Bounds bounds = bounds_of_(term);
  // Bounds are floats, and say nothing of a tail. Actors and counts have none.
  const bool may_have_tail = term.kind == formula::Kind::constant || term.kind == formula::Kind::variable ||
                             term.kind == formula::Kind::draw;
  const bool has_tail = may_have_tail && term.precision.width != formula::Precision::Width::narrow;
  return {bounds.low == bounds.high ? bounds.low : unknown(&term, bounds.low, bounds.high, bounds),
          has_tail ? unknown(&term.precision, 0, 0, formula::tail_bounds) : 0.0F};
}

formula::Value Foresight::random_pick(std::uint32_t site, std::span<const formula::Value> weights) {
  const formula::Value word = random_word(site, 0);
  return pick(weights, word, {word, word, word});
}

formula::Value Foresight::random_word(std::uint32_t site, std::uint32_t round) {
  return unknown(nullptr, static_cast<float>(site), static_cast<float>(round), {});
}

}  // namespace oddsmith::story
