// What a formula's value is on paper, and how far from that it may be if it is worked out in floats.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <span>

#include "oddsmith/formula/tree.h"

namespace oddsmith::formula {

// A sum or a product has the later nature of its two sides.
enum class Nature : std::uint8_t {
  stepped,   // a multiple of 1 / steps, as 0.1 * count(punch) is
  stepless,  // a definite number with no such step, as hp / max_hp is
  curved,    // the same, through exp, log or sqrt: it seldom equals anything
  rough,     // it comes of continuous chance or of a bounded-number curve, so its last digits mean nothing
};

// From here up a float keeps under three decimals.
inline constexpr float large_size = 0x1p16F;

struct Estimate {
  Nature nature = Nature::stepped;
  std::uint64_t steps = 1;
  double low = 0;
  double high = 0;
  double error = 0;        // the most by which floats miss it
  bool is_nearest = true;  // floats give the one that is nearest to it
  bool cancels = false;    // it may be a small difference of rounded values
  bool is_large = false;   // it may have more digits before the point than a float has to spare

  static Estimate of_number(double x);
  // Of a value that is kept as well as it can be: a variable's, say.
  static Estimate of_kept(Nature nature, std::uint64_t steps, double low, double high);

  double size() const { return std::max(-low, high); }
  double error_in_steps() const { return error * static_cast<double>(steps); }
  bool is_stepped() const { return nature == Nature::stepped; }
  bool is_constant() const { return low == high && nature != Nature::rough; }
  // Rounding its float to the step gives it back.
  bool can_snap() const;
};

// Of a value that is one or the other.
Estimate one_of(const Estimate& a, const Estimate& b);

// Of an operator or a function with these arguments.
Estimate estimate_of(Kind kind, std::span<const Estimate> args);

// Asked about what Environment::look_up is.
using TermEstimates = std::function<Estimate(const Expr& term)>;

Estimate estimate_of(const Expr& tree, const TermEstimates& terms);

}  // namespace oddsmith::formula
