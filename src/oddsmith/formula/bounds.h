// What is known of a value before it is computed. Most checks for NaN and most clamps vanish by it.
#pragma once

#include <limits>

namespace oddsmith::formula {

struct Bounds {
  float low = -std::numeric_limits<float>::infinity();
  float high = std::numeric_limits<float>::infinity();
  bool maybe_nan = true;
  bool whole = false;  // and never -0

  static Bounds exactly(float x);
  static Bounds between(float low, float high, bool whole = false) { return {low, high, false, whole}; }

  bool operator==(const Bounds&) const = default;
  bool is_flag() const { return whole && !maybe_nan && low >= 0 && high <= 1; }
};

// Rounding never reverses an order, so an operation on the ends bounds it on what lies between.
Bounds operator+(const Bounds& a, const Bounds& b);
Bounds operator-(const Bounds& a, const Bounds& b);
Bounds operator*(const Bounds& a, const Bounds& b);
Bounds operator/(const Bounds& a, const Bounds& b);
Bounds one_of(const Bounds& a, const Bounds& b);

}  // namespace oddsmith::formula
