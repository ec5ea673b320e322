#include "oddsmith/formula/bounds.h"

#include <algorithm>
#include <cmath>
#include <functional>

namespace oddsmith::formula {
namespace {

bool is_unlimited(const Bounds& x) { return std::isinf(x.low) || std::isinf(x.high); }
bool holds_zero(const Bounds& x) { return x.low <= 0 && x.high >= 0; }

template <class Operation>
Bounds from_corners(const Bounds& a, const Bounds& b, Operation operation, bool whole) {
  const auto corners = {operation(a.low, b.low), operation(a.low, b.high), operation(a.high, b.low),
                        operation(a.high, b.high)};
  if (std::ranges::any_of(corners, [](float x) { return std::isnan(x); })) return {};
  return {std::min(corners), std::max(corners), a.maybe_nan || b.maybe_nan, whole};
}

}  // namespace

Bounds Bounds::exactly(float x) {
  if (std::isnan(x)) return {};
  return between(x, x, std::floor(x) == x && !(x == 0 && std::signbit(x)));
}

Bounds operator+(const Bounds& a, const Bounds& b) {
  return from_corners(a, b, std::plus(), a.whole && b.whole);
}
Bounds operator-(const Bounds& a, const Bounds& b) {
  return from_corners(a, b, std::minus(), a.whole && b.whole);
}

Bounds operator*(const Bounds& a, const Bounds& b) {
  if ((holds_zero(a) && is_unlimited(b)) || (holds_zero(b) && is_unlimited(a))) return {};
  return from_corners(a, b, std::multiplies(), a.whole && b.whole && a.low >= 0 && b.low >= 0);
}

Bounds operator/(const Bounds& a, const Bounds& b) {
  return holds_zero(b) ? Bounds{} : from_corners(a, b, std::divides(), false);
}

Bounds one_of(const Bounds& a, const Bounds& b) {
  return {std::min(a.low, b.low), std::max(a.high, b.high), a.maybe_nan || b.maybe_nan, a.whole && b.whole};
}

}  // namespace oddsmith::formula
