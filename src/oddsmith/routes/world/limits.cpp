#include "oddsmith/routes/world/limits.h"

#include <array>

#include "oddsmith/story/rules.h"

namespace oddsmith::routes::world {
namespace {

using story::Expr;
using story::Kind;

// Far more than floats can miss by in one operation.
double slack(double x) { return 1e-5 * std::max(1.0, std::abs(x)); }

// Floats hold it, and what it makes with its like, with no rounding.
bool is_round(double x) { return std::abs(x) <= 0x1p22 && std::floor(x * 2) == x * 2; }

Interval padded(const Interval& x, bool even_if_round = false) {
  const auto room = [&](double end) {
    return std::isinf(end) || (is_round(end) && !even_if_round) ? 0 : slack(end);
  };
  return {x.low - room(x.low), x.high + room(x.high)};
}

bool is_limitless(const Interval& x) { return std::isinf(x.low) && std::isinf(x.high); }
bool is_moderate(const Interval& x) { return x.low > -1e30 && x.high < 1e30; }

// Rounding keeps their order, so an end that comes out round is exact.
bool keeps_order(Kind kind) {
  return kind == Kind::add || kind == Kind::subtract || kind == Kind::multiply || kind == Kind::divide ||
         kind == Kind::negate || kind == Kind::abs || kind == Kind::min || kind == Kind::max ||
         kind == Kind::clamp || kind == Kind::floor || kind == Kind::roll;
}

bool may_give_nan(Kind kind, const Interval& a, const Interval& b, const Interval& c) {
  switch (kind) {
    case Kind::add:
    case Kind::subtract: return is_limitless(a) || is_limitless(b) || !(is_moderate(a) || is_moderate(b));
    case Kind::min:
    case Kind::max:
    case Kind::clamp:
    case Kind::negate:
    case Kind::abs:
    case Kind::floor: return is_limitless(a) || is_limitless(b) || is_limitless(c);
    default: break;
  }
  if (!is_moderate(a) || !is_moderate(b) || !is_moderate(c)) return true;
  switch (kind) {
    case Kind::divide: return b.low <= 0 && b.high >= 0;
    case Kind::sqrt: return a.low < 0;
    case Kind::log:
    case Kind::pow: return a.low <= 0;
    case Kind::crucial: return true;
    case Kind::roll:
      return a.low < 0 || a.high > formula::max_dice || b.low < 1 || b.high > formula::most_sides;
    default: return false;
  }
}

Kind mirrored(Kind comparison) {
  switch (comparison) {
    case Kind::less: return Kind::greater;
    case Kind::greater: return Kind::less;
    case Kind::less_equal: return Kind::greater_equal;
    case Kind::greater_equal: return Kind::less_equal;
    default: return comparison;
  }
}

Kind negated(Kind comparison) {
  switch (comparison) {
    case Kind::less: return Kind::greater_equal;
    case Kind::greater: return Kind::less_equal;
    case Kind::less_equal: return Kind::greater;
    case Kind::greater_equal: return Kind::less;
    default: return comparison == Kind::equal ? Kind::not_equal : Kind::equal;
  }
}

}  // namespace

Interval Limits::of(const Expr& tree, const State& state) {
  ++work;
  switch (tree.kind) {
    case Kind::variable: return state[tree.id];
    case Kind::events: return {0, stats::any_number.high};
    case Kind::count:
    case Kind::happened:
      if (tree.id >= 0 && !may_happen_[tree.id]) return {0, 0};
      return {0, tree.kind == Kind::count ? stats::any_number.high : 1};
    case Kind::since: return padded({tree.id >= 0 && !may_happen_[tree.id] ? story::never : 0, story::never});
    case Kind::best: return {0, static_cast<double>(tree.args.size())};
    case Kind::actor:
      if (tree.id >= 0) return {static_cast<double>(tree.id), static_cast<double>(tree.id)};
      [[fallthrough]];
    case Kind::number:
    case Kind::constant:
    case Kind::is:
    case Kind::draw: return padded(story::extremes_of(world_, tree, nullptr));
    default: return of_function(tree, state);
  }
}

Interval Limits::of_function(const Expr& call, const State& state) {
  // On paper a normal draw has no end, and past this its chance is too small for any number to hold.
  constexpr double deviations = 40;
  const Kind kind = call.kind;
  const bool gives_truth = (kind >= Kind::logical_or && kind <= Kind::not_equal) || kind == Kind::chance;
  std::array<Interval, 3> args = {};
  for (std::size_t i = 0; i < call.args.size(); ++i) {
    const Interval arg = of(call.args[i], state);
    if ((kind != Kind::min && kind != Kind::max) || i == 0) {
      args[i] = arg;
    } else {
      args[0] = may_give_nan(kind, args[0], arg, {}) ? stats::any_number
                                                     : story::function_extremes(kind, args[0], arg, {}, 0);
    }
  }
  const auto& [a, b, c] = args;
  work += 8;
  if (kind == Kind::min || kind == Kind::max) return a;
  if (formula::is_comparison(kind) && (is_limitless(a) || is_limitless(b))) return {0, 1};
  if (gives_truth || kind == Kind::if_else) return story::function_extremes(kind, a, b, c, 0);
  if (may_give_nan(kind, a, b, c)) return stats::any_number;
  if (kind == Kind::uniform) return padded(story::hull(a, b));
  Interval found = story::function_extremes(kind, a, b, c, deviations);
  // Floats overflow long before 64 bits do.
  if (found.low < -1e30) found.low = stats::any_number.low;
  if (found.high > 1e30) found.high = stats::any_number.high;
  if (!(found.low <= 1e30 && found.high >= -1e30)) return stats::any_number;
  return padded(found, !keeps_order(kind));
}

Interval Limits::stored(int variable, const Interval& value) const {
  const story::Variable& declared = world_.variables[variable];
  const Interval range = padded({declared.low, declared.high});
  Interval found = value;
  // A half may go either way.
  if (declared.type != story::Variable::Type::number)
    found = {std::ceil(value.low - 0.5), std::floor(value.high + 0.5)};
  // Clamped, it is at the range's end as floats have that.
  const Interval bottom = padded({declared.low, declared.low}), top = padded({declared.high, declared.high});
  return {std::clamp(found.low, range.low, top.low), std::clamp(found.high, bottom.high, range.high)};
}

void Limits::run(const std::vector<story::Effect>& effects, State& state) {
  for (const auto& [variable, value, when, whom] : effects) {
    const Interval runs = when ? story::truth_of(of(when->tree, state)) : Interval{1, 1};
    if (runs.high == 0) continue;
    const Interval result = stored(variable.id, of(value.tree, state));
    // An assignment to one cell leaves the others as they were.
    const bool replaces = variable.args.empty() && runs.low == 1;
    state[variable.id] = replaces ? result : story::hull(state[variable.id], result);
  }
}

void Limits::narrow(const Expr& side, Kind comparison, const Interval& other, State& state) const {
  if (side.kind != Kind::variable || !side.args.empty() || is_limitless(other)) return;
  const bool is_whole = world_.variables[side.id].type != story::Variable::Type::number;
  // Values that are nearly equal may be equal on paper.
  const Interval near = padded(other, true);
  Interval& own = state[side.id];
  Interval allowed = is_whole ? Interval{std::ceil(near.low), std::floor(near.high)} : near;
  if (is_whole && comparison == Kind::less && is_round(other.high)) allowed.high = std::ceil(other.high) - 1;
  if (is_whole && comparison == Kind::greater && is_round(other.low)) allowed.low = std::floor(other.low) + 1;
  const bool is_one_whole =
      is_whole && other.low == other.high && is_round(other.low) && other.low == std::floor(other.low);
  if (comparison == Kind::not_equal) {
    if (is_one_whole && own.low == other.low) ++own.low;
    if (is_one_whole && own.high == other.low) --own.high;
    return;
  }
  if (comparison != Kind::less && comparison != Kind::less_equal) own.low = std::max(own.low, allowed.low);
  if (comparison != Kind::greater && comparison != Kind::greater_equal)
    own.high = std::min(own.high, allowed.high);
}

bool Limits::assume(const Expr& condition, bool truth, State& state) {
  const std::vector<Expr>& args = condition.args;
  if (condition.kind == Kind::logical_not) return assume(args[0], !truth, state);
  if (condition.kind == (truth ? Kind::logical_and : Kind::logical_or))
    return assume(args[0], truth, state) && assume(args[1], truth, state);
  const Interval possible = story::truth_of(of(condition, state));
  if ((truth ? possible.high : 1 - possible.low) == 0) return false;
  const auto is_void = [&](const Expr& side) {
    return side.kind == Kind::variable && state[side.id].low > state[side.id].high;
  };
  if (!formula::is_comparison(condition.kind)) {
    narrow(condition, truth ? Kind::not_equal : Kind::equal, {0, 0}, state);
    return !is_void(condition);
  }
  const Kind comparison = truth ? condition.kind : negated(condition.kind);
  const Interval left = of(args[0], state), right = of(args[1], state);
  narrow(args[0], comparison, right, state);
  narrow(args[1], mirrored(comparison), left, state);
  return !is_void(args[0]) && !is_void(args[1]);
}

}  // namespace oddsmith::routes::world
