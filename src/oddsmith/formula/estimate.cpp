#include "oddsmith/formula/estimate.h"

#include <bit>
#include <cmath>
#include <limits>
#include <numeric>
#include <utility>

#include "oddsmith/formula/maths.h"
#include "oddsmith/formula/parser.h"

namespace oddsmith::formula {
namespace {

constexpr double unlimited = std::numeric_limits<double>::infinity();
constexpr std::uint64_t most_steps = 1'000'000'000'000'000;

// 0 if there would be too many.
std::uint64_t product_of_steps(std::uint64_t a, std::uint64_t b) {
  return b != 0 && a <= most_steps / b ? a * b : 0;
}

// 0 times anything, even infinity, is 0.
double times(double a, double b) { return a == 0 || b == 0 ? 0 : a * b; }

// A constant in its steps; 0 if they are too many.
std::uint64_t steps_in(const Estimate& constant) {
  const double count = std::round(constant.size() * static_cast<double>(constant.steps));
  return count <= most_steps ? static_cast<std::uint64_t>(count) : 0;
}

// Of a result that is rounded once, from arguments whose errors have moved it by `carried`.
Estimate result_of(const Estimate& a, const Estimate& b, std::uint64_t steps, double low, double high,
                   double carried) {
  const Nature nature = std::max({a.nature, b.nature, steps == 0 ? Nature::stepless : Nature::stepped});
  Estimate result = Estimate::of_kept(nature, steps, std::isnan(low) ? -unlimited : low,
                                      std::isnan(high) ? unlimited : high);
  result.is_nearest = a.error == 0 && b.error == 0;
  if (!result.is_nearest) result.error = std::max(result.error, result.size() * 0x1p-24) + carried;
  result.cancels = a.cancels || b.cancels;
  result.is_large = result.is_large && (a.is_large || b.is_large);
  return result;
}

std::uint64_t common_steps(const Estimate& a, const Estimate& b) {
  return product_of_steps(a.steps / std::gcd(a.steps, b.steps), b.steps);
}

Estimate operator-(Estimate x) {
  x.high = -std::exchange(x.low, -x.high);
  return x;
}

Estimate operator+(const Estimate& a, const Estimate& b) {
  Estimate sum = result_of(a, b, common_steps(a, b), a.low + b.low, a.high + b.high, a.error + b.error);
  const bool may_oppose = (a.low < 0 && b.high > 0) || (a.high > 0 && b.low < 0);
  sum.cancels = sum.cancels || (may_oppose && !sum.is_nearest);
  return sum;
}

// Ten times a number of tenths is whole.
std::uint64_t steps_times(const Estimate& x, const Estimate& factor) {
  const std::uint64_t count = factor.is_constant() ? steps_in(factor) : 0;
  return count == 0 ? x.steps : x.steps / std::gcd(x.steps, count);
}

Estimate operator*(const Estimate& a, const Estimate& b) {
  const auto [low, high] =
      std::minmax({times(a.low, b.low), times(a.low, b.high), times(a.high, b.low), times(a.high, b.high)});
  return result_of(a, b, product_of_steps(steps_times(a, b), steps_times(b, a)), low, high,
                   times(a.error, b.size() + b.error) + times(b.error, a.size()));
}

Estimate operator/(const Estimate& a, const Estimate& b) {
  if (b.low <= 0 && b.high >= 0) return result_of(a, b, 0, -unlimited, unlimited, unlimited);
  const auto [low, high] = std::minmax({times(a.low, 1 / b.low), times(a.low, 1 / b.high),
                                        times(a.high, 1 / b.low), times(a.high, 1 / b.high)});
  if (!b.is_constant() || b.error > b.size() / 2) return result_of(a, b, 0, low, high, unlimited);
  return result_of(a, b, product_of_steps(a.steps / std::gcd(a.steps, b.steps), steps_in(b)), low, high,
                   (a.error + times(std::max(-low, high), b.error)) / (b.size() - b.error));
}

Estimate within(Estimate x, double low, double high) {
  x.low = low;
  x.high = high;
  x.is_large = x.is_large && x.size() > large_size;
  return x;
}

Estimate least(const Estimate& a, const Estimate& b) {
  return within(one_of(a, b), std::min(a.low, b.low), std::min(a.high, b.high));
}

Estimate most(const Estimate& a, const Estimate& b) { return -least(-a, -b); }

Estimate absolute(const Estimate& x) { return within(x, std::max({0.0, x.low, -x.high}), x.size()); }

Estimate mixture(const Estimate& a, const Estimate& b, const Estimate& weight) {
  return weight * a + (Estimate::of_number(1) + -weight) * b;
}

Estimate whole_between(double low, double high, bool is_large) {
  // The ends are rounded too, so that of floor(0.1 * 30) may be a hair under 3.
  Estimate whole = Estimate::of_kept(Nature::stepped, 1, std::floor(low), std::ceil(high));
  whole.is_large = whole.is_large && is_large;
  return whole;
}

Estimate rough_between(double low, double high) {
  Estimate rough = Estimate::of_kept(Nature::rough, 1, std::isnan(low) ? -unlimited : low,
                                     std::isnan(high) ? unlimited : high);
  rough.is_large = false;
  return rough;
}

// Crawford's functions are for feelings, which need no more than a float once they have left their steps.
Estimate stepped_or_rough(const Estimate& x) { return x.is_stepped() ? x : rough_between(x.low, x.high); }

Estimate curve_of(const Estimate& a, const Estimate& b, Nature nature, double low, double high) {
  Estimate curve = result_of(a, b, 0, low, high, unlimited);
  curve.nature = std::max(curve.nature, nature);
  curve.is_nearest = false;
  return curve.nature == Nature::rough ? rough_between(curve.low, curve.high) : curve;
}

Estimate rising_curve(const Estimate& x, WideOp op) {
  return curve_of(x, x, Nature::curved, compute_wide(op, x.low, 0), compute_wide(op, x.high, 0));
}

Estimate power_of(const Estimate& x, const Estimate& y) {
  const Nature nature = y.is_stepped() && y.steps == 1 ? Nature::stepless : Nature::curved;
  if (x.low < 0) return curve_of(x, y, nature, -unlimited, unlimited);
  const auto [low, high] = std::minmax({wide_power(x.low, y.low), wide_power(x.low, y.high),
                                        wide_power(x.high, y.low), wide_power(x.high, y.high)});
  return curve_of(x, y, nature, low, high);
}

}  // namespace

Estimate Estimate::of_number(double x) {
  std::uint64_t steps = 1;
  const auto count = [&] { return std::round(x * static_cast<double>(steps)); };
  while (steps != 0 && count() / static_cast<double>(steps) != x) steps = product_of_steps(steps, 10);
  Estimate number = of_kept(steps == 0 ? Nature::stepless : Nature::stepped, steps, x, x);
  if (static_cast<float>(x) == x) {
    number.error = 0;
    number.is_large = false;
  }
  return number;
}

Estimate Estimate::of_kept(Nature nature, std::uint64_t steps, double low, double high) {
  Estimate kept = {nature, nature == Nature::stepped ? steps : 1, low, high, unlimited};
  kept.is_large = kept.size() > large_size;
  if (!kept.is_stepped()) return kept;
  if (low == high && steps_in(kept) != 0) kept.steps /= std::gcd(steps, steps_in(kept));
  const bool fits =
      std::has_single_bit(kept.steps) && kept.size() * static_cast<double>(kept.steps) <= 0x1p24;
  kept.error = fits ? 0 : kept.size() * 0x1p-24;
  return kept;
}

bool Estimate::can_snap() const {
  return is_stepped() && steps <= 1U << 24 && error_in_steps() < 0.25 &&
         size() * static_cast<double>(steps) < 0x1p22;
}

Estimate one_of(const Estimate& a, const Estimate& b) {
  const std::uint64_t steps = common_steps(a, b);
  const Nature nature = std::max({a.nature, b.nature, steps == 0 ? Nature::stepless : Nature::stepped});
  return {nature,
          nature == Nature::stepped ? steps : 1,
          std::min(a.low, b.low),
          std::max(a.high, b.high),
          std::max(a.error, b.error),
          a.is_nearest && b.is_nearest,
          a.cancels || b.cancels,
          a.is_large || b.is_large};
}

Estimate estimate_of(Kind kind, std::span<const Estimate> args) {
  const Estimate &a = args[0], &b = args[std::min<std::size_t>(1, args.size() - 1)], &c = args.back();
  switch (kind) {
    case Kind::add: return a + b;
    case Kind::subtract: return a + -b;
    case Kind::multiply: return a * b;
    case Kind::divide: return a / b;
    case Kind::negate: return -a;
    case Kind::if_else: return one_of(b, c);
    case Kind::abs: return absolute(a);
    case Kind::min: return std::accumulate(args.begin(), args.end(), a, least);
    case Kind::max: return std::accumulate(args.begin(), args.end(), a, most);
    case Kind::clamp: return least(c, most(b, a));
    case Kind::floor: return whole_between(a.low - a.size() * 0x1p-20, a.high, a.is_large);
    case Kind::sqrt: return rising_curve(a, WideOp::root);
    case Kind::exp: return rising_curve(a, WideOp::exp);
    case Kind::log: return rising_curve(a, WideOp::log);
    case Kind::pow: return power_of(a, b);
    case Kind::bsum:
    case Kind::bdiff:
    case Kind::bproduct: return rough_between(-1, 1);
    case Kind::crucial:
      return c.low >= 0 && c.high <= 1 ? rough_between(-1, 1) : rough_between(-1, unlimited);
    case Kind::blend:
      return stepped_or_rough(mixture(b, a, (c + Estimate::of_number(1)) * Estimate::of_number(0.5)));
    case Kind::nudge: return stepped_or_rough(a * (Estimate::of_number(1) + -absolute(b)) + b);
    case Kind::compensatory: return stepped_or_rough(mixture(a, b, c));
    case Kind::best: return whole_between(0, static_cast<double>(args.size() - 1), false);
    case Kind::uniform: return rough_between(std::min(a.low, b.low), std::max(a.high, b.high));
    case Kind::normal: return rough_between(a.low - 6 * b.size(), a.high + 6 * b.size());
    case Kind::roll:
      return whole_between(std::clamp<double>(a.low, 0, max_dice),
                           std::clamp<double>(std::ceil(a.high), 0, max_dice) *
                               std::clamp<double>(std::ceil(b.high), 1, most_sides),
                           true);
    default: return whole_between(0, 1, false);
  }
}

Estimate estimate_of(const Expr& tree, const TermEstimates& terms) {
  if (tree.kind == Kind::number) return Estimate::of_number(tree.number);
  if (is_term(tree.kind)) return terms(tree);
  std::vector<Estimate> args;
  args.reserve(tree.args.size());
  for (const Expr& arg : tree.args) args.push_back(estimate_of(arg, terms));
  return estimate_of(tree.kind, args);
}

}  // namespace oddsmith::formula
