#include "oddsmith/story/extremes.h"

#include <array>

#include "oddsmith/formula/maths.h"

namespace oddsmith::story {
namespace {

using Wide = formula::Number<float>;

// The arguments at which a function may be least or most: the ends, and each side of 0 for the likes of abs
// and division. Between these, every pure function of the language only rises or only falls.
class Corners {
 public:
  explicit Corners(const Interval& x) {
    add(x.low);
    if (x.high > x.low) add(x.high);
    if (x.low < 0 && x.high >= 0) add(-0.0);
    if (x.low < 0 && x.high > 0) add(0.0);
  }

  const Wide* begin() const { return values_.data(); }
  const Wide* end() const { return values_.data() + size_; }

 private:
  void add(double value) { values_[size_++] = Wide::of(value); }

  std::array<Wide, 4> values_ = {};
  std::size_t size_ = 0;
};

Interval at_corners(Kind kind, const Interval& a, const Interval& b, const Interval& c = {}) {
  Interval found = {stats::any_number.high, stats::any_number.low};
  const Corners seconds(b), thirds(c);
  for (const Wide x : Corners(a)) {
    for (const Wide y : seconds) {
      for (const Wide z : thirds) {
        if (const double value = formula::apply(kind, x, y, z).value(); !std::isnan(value))
          found = hull(found, {value, value});
      }
    }
  }
  return found.low <= found.high ? found : stats::any_number;
}

Interval negation(const Interval& truth) { return {1 - truth.high, 1 - truth.low}; }

Interval equality(const Interval& a, const Interval& b) {
  return at_corners(Kind::min, at_corners(Kind::less_equal, a, b), at_corners(Kind::greater_equal, a, b));
}

// On paper a uniform draw never hits an end, so log(uniform(0, 1)) is finite.
Interval without_ends(const Interval& range) {
  const double step = (range.high - range.low) * 0x1p-24;
  return std::isfinite(step) ? Interval{range.low + step, range.high - step} : range;
}

}  // namespace

Interval function_extremes(Kind kind, const Interval& a, const Interval& b, const Interval& c,
                           double deviations) {
  switch (kind) {
    case Kind::logical_not: return negation(truth_of(a));
    case Kind::logical_and: return at_corners(Kind::min, truth_of(a), truth_of(b));
    case Kind::logical_or: return at_corners(Kind::max, truth_of(a), truth_of(b));
    case Kind::equal: return equality(a, b);
    case Kind::not_equal: return negation(equality(a, b));
    case Kind::if_else: return truth_of(a).low == 1 ? b : truth_of(a).high == 0 ? c : hull(b, c);
    case Kind::uniform: return without_ends(hull(a, b));
    case Kind::normal:
      return at_corners(Kind::add, a, at_corners(Kind::multiply, b, {-deviations, deviations}));
    case Kind::chance: return {a.low >= 1 ? 1.0 : 0.0, a.high > 0 ? 1.0 : 0.0};
    case Kind::roll: {
      const Interval dice = {std::round(std::max(a.low, 0.0)), std::round(std::max(a.high, 0.0))};
      return at_corners(Kind::multiply, dice, {1, std::round(std::max(b.high, 1.0))});
    }
    default: return at_corners(kind, a, b, c);
  }
}

Interval truth_of(const Interval& value) {
  return {value.low > 0 || value.high < 0 ? 1.0 : 0.0, value.low == 0 && value.high == 0 ? 0.0 : 1.0};
}

Interval extremes_of(const World& world, const Expr& tree, const TermExtremes& term_extremes,
                     double deviations) {
  if (formula::is_history(tree.kind)) return term_extremes(tree);
  switch (tree.kind) {
    case Kind::number: return {tree.number, tree.number};
    case Kind::constant: return {world.constants[tree.id], world.constants[tree.id]};
    case Kind::variable:
    case Kind::events: return term_extremes(tree);
    case Kind::best:
    case Kind::actor: return {0, world.cast_size() - 1.0};
    case Kind::is: return {0, 1};
    case Kind::draw: return {world.bags[tree.id].begin()->first, world.bags[tree.id].rbegin()->first};
    default: break;
  }
  const bool takes_any_number = tree.kind == Kind::min || tree.kind == Kind::max;
  std::array<Interval, 3> args = {};
  for (std::size_t i = 0; i < tree.args.size(); ++i) {
    const Interval arg = extremes_of(world, tree.args[i], term_extremes, deviations);
    if (takes_any_number && i > 0) {
      args[0] = at_corners(tree.kind, args[0], arg);
    } else {
      args[i] = arg;
    }
  }
  return takes_any_number ? args[0] : function_extremes(tree.kind, args[0], args[1], args[2], deviations);
}

}  // namespace oddsmith::story
