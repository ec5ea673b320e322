// Picks one of several weights, with the right odds however small a weight is.
//
// One random word and 32-bit sums place a weight to about 1e-7 of the total. That is too coarse for a tiny
// one, so a mark that falls next to it is placed again, with a second word and 64-bit sums.
#pragma once

#include <algorithm>
#include <span>

#include "oddsmith/formula/maths.h"

namespace oddsmith::formula {

// Of the total.
inline constexpr float tiny_weight = 0x1p-15F;

// How far, as a share of the total, rounding can move the mark against the edges of so many weights.
constexpr float pick_blur(std::size_t count) { return static_cast<float>(count + 2) * 0x1p-23F; }

// How many of the weights, laid end to end, end at or before the mark.
template <class Float>
std::size_t weights_before(std::span<const float> weights, Float mark) {
  std::size_t count = 0;
  for (Float end = 0; count < weights.size() && (end += weights[count]) <= mark;) ++count;
  return count;
}

// The number of weights if all are 0. Calls second_word() only if the first cannot decide.
template <class SecondWord>
std::size_t pick(std::span<const float> weights, std::uint32_t word, SecondWord second_word) {
  float total = 0;
  for (const float weight : weights) total += weight;
  const float mark = unit_draw<float>(word) * total, blur = pick_blur(weights.size()) * total;
  const std::size_t earliest = weights_before(weights, mark - blur);
  const std::size_t latest = weights_before(weights, mark + blur);
  if (earliest == latest) return earliest;
  const auto nearby = weights.first(std::min(latest + 1, weights.size())).subspan(earliest);
  const auto is_tiny = [total](float weight) { return weight > 0 && weight < tiny_weight * total; };
  if (std::ranges::none_of(nearby, is_tiny)) return weights_before(weights, mark);

  double fine_total = 0;
  for (const float weight : weights) fine_total += weight;
  const auto unit = static_cast<double>(std::uint64_t{word} << 21 | second_word() >> 11) * 0x1p-53;
  return weights_before(weights, unit * fine_total);
}

}  // namespace oddsmith::formula
