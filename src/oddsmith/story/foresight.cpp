#include "oddsmith/story/foresight.h"

namespace oddsmith::story {

formula::Value Foresight::unknown(const void* place, float low, float high, const formula::Bounds& bounds) {
  const auto number = unknowns_.try_emplace({place, low, high}, unknowns_.size()).first->second;
  return graph_.add(formula::Op::parameter, number, {}, bounds);
}

formula::Value Foresight::look_up(const formula::Expr& term) {
  const formula::Bounds bounds = bounds_of_(term);
  return bounds.low == bounds.high ? bounds.low : unknown(&term, bounds.low, bounds.high, bounds);
}

formula::Value Foresight::random_word(std::uint32_t site, std::uint32_t round) {
  return unknown(nullptr, static_cast<float>(site), static_cast<float>(round), {});
}

}  // namespace oddsmith::story
