#include "oddsmith/formula/operations.h"

#include <algorithm>

#include "oddsmith/formula/primitives.h"
#include "oddsmith/formula/wide.h"

namespace oddsmith::formula {
namespace {

bool are_constant(Value a, Value b) { return a.is_constant() && b.is_constant(); }

bool is_always_less(const Bounds& x, const Bounds& y) {
  return !x.maybe_nan && !y.maybe_nan && x.high < y.low;
}
bool is_always_at_most(const Bounds& x, const Bounds& y) {
  return !x.maybe_nan && !y.maybe_nan && x.high <= y.low;
}

Value selection(Op op, Value x, Value y, Value a, Value b) {
  return a == b ? a : Graph::extend(op, 0, {x, y, a, b}, one_of(a.bounds(), b.bounds()));
}

Value of_one(Op op, Value x, float (*plain)(float), const Bounds& bounds) {
  return x.is_constant() ? plain(x.number()) : Graph::extend(op, 0, {x}, bounds);
}

}  // namespace

Value operator+(Value a, Value b) {
  if (are_constant(a, b)) return a.number() + b.number();
  if (a.is(0) && b.bounds().whole) return b;
  if (b.is(0) && a.bounds().whole) return a;
  const Bounds bounds = a.bounds() + b.bounds();
  if (!a.is(Op::multiply)) std::swap(a, b);
  if (!a.is(Op::multiply)) return Graph::extend(Op::add, 0, {a, b}, bounds);
  if (!b.is(Op::multiply)) return Graph::extend(Op::multiply_add, 0, {a.operand(0), a.operand(1), b}, bounds);
  return Graph::extend(Op::two_products, 0, {a.operand(0), a.operand(1), b.operand(0), b.operand(1)}, bounds);
}

Value operator-(Value a, Value b) {
  if (b.is(0)) return a;
  if (b.is_constant()) return a + -b.number();
  if (b.is(Op::multiply) && b.operand(0).is_constant()) return a + -b.operand(0).number() * b.operand(1);
  return Graph::extend(Op::subtract, 0, {a, b}, a.bounds() - b.bounds());
}

Value operator*(Value a, Value b) {
  if (are_constant(a, b)) return a.number() * b.number();
  if (b.is_constant()) std::swap(a, b);
  return a.is(1) ? b : Graph::extend(Op::multiply, 0, {a, b}, a.bounds() * b.bounds());
}

Value operator/(Value a, Value b) {
  if (are_constant(a, b)) return a.number() / b.number();
  if (b.is(1) || b.is(2) || b.is(4) || b.is(0.5F) || b.is(0.25F)) return a * (1 / b.number());
  return Graph::extend(Op::divide, 0, {a, b}, a.bounds() / b.bounds());
}

Value if_less(Value x, Value y, Value a, Value b) {
  if (are_constant(x, y)) return x.number() < y.number() ? a : b;
  if (is_always_less(x.bounds(), y.bounds())) return a;
  if (x.bounds().low >= y.bounds().high) return b;
  return selection(Op::if_less, x, y, a, b);
}

Value if_at_most(Value x, Value y, Value a, Value b) {
  if (are_constant(x, y)) return x.number() <= y.number() ? a : b;
  if (is_always_at_most(x.bounds(), y.bounds())) return a;
  if (x.bounds().low > y.bounds().high) return b;
  return selection(Op::if_at_most, x, y, a, b);
}

Value if_equal(Value x, Value y, Value a, Value b) {
  if (are_constant(x, y)) return x.number() == y.number() ? a : b;
  if (x == y && !x.bounds().maybe_nan) return a;
  if (x.bounds().high < y.bounds().low || y.bounds().high < x.bounds().low) return b;
  return y < x ? selection(Op::if_equal, y, x, a, b) : selection(Op::if_equal, x, y, a, b);
}

Value if_flag(Value flag, Value a, Value b) {
  // A flag that a comparison made need not be computed: compare again.
  for (const Op op : {Op::if_less, Op::if_at_most, Op::if_equal}) {
    if (flag.is(op) && are_constant(flag.operand(2), flag.operand(3))) {
      const auto side = [&](std::size_t i) { return flag.operand(i).number() != 0 ? a : b; };
      return selection(op, flag.operand(0), flag.operand(1), side(2), side(3));
    }
  }
  return a.is(1) && b.is(0) && flag.bounds().is_flag() ? flag : if_equal(flag, 0.0F, b, a);
}

Value or_else(Value x, Value if_nan) {
  Bounds bounds = x.bounds();
  if (!bounds.maybe_nan) return x;
  if (x.is_constant()) return if_nan;
  bounds.maybe_nan = false;
  return Graph::extend(Op::if_equal, 0, {x, x, x, if_nan}, one_of(bounds, if_nan.bounds()));
}

Value lesser(Value a, Value b) {
  const Bounds x = a.bounds(), y = b.bounds();
  if (are_constant(a, b)) return lesser(a.number(), b.number());
  if (is_always_less(x, y)) return a;
  if (x.low >= y.high) return b;
  const float high = x.maybe_nan ? y.high : std::min(x.high, y.high);
  return Graph::extend(Op::lesser, 0, {a, b},
                       {std::min(x.low, y.low), high, y.maybe_nan, x.whole && y.whole});
}

Value greater(Value a, Value b) {
  const Bounds x = a.bounds(), y = b.bounds();
  if (are_constant(a, b)) return greater(a.number(), b.number());
  if (is_always_less(y, x)) return a;
  if (x.high <= y.low) return b;
  const float low = x.maybe_nan ? y.low : std::max(x.low, y.low);
  return Graph::extend(Op::greater, 0, {a, b},
                       {low, std::max(x.high, y.high), y.maybe_nan, x.whole && y.whole});
}

Value first_highest(std::vector<Value> values) {
  const Bounds bounds = Bounds::between(0, static_cast<float>(values.size() - 1), true);
  values.resize(4, -infinity);
  return Graph::extend(Op::first_highest, 0, {values[0], values[1], values[2], values[3]}, bounds);
}

Value both(Value flag, Value other) {
  if (flag.is(0) || other.is(1) || flag == other) return flag;
  return flag.is(1) || other.is(0) ? other : if_flag(other, flag, 0.0F);
}

Value either(Value flag, Value other) {
  if (flag.is(1) || other.is(0) || flag == other) return flag;
  return flag.is(0) || other.is(1) ? other : if_flag(other, 1.0F, flag);
}

Value truth(Value x) { return x.bounds().is_flag() ? x : if_less(0.0F, magnitude(x), 1.0F, 0.0F); }

Value magnitude(Value x) {
  const Bounds b = x.bounds();
  return of_one(Op::magnitude, x, magnitude,
                {std::max({0.0F, b.low, -b.high}), std::max(-b.low, b.high), b.maybe_nan, b.whole});
}

Value floor_of(Value x) {
  const Bounds b = x.bounds();
  return b.whole ? x
                 : of_one(Op::floor, x, floor_of,
                          {std::floor(b.low), std::floor(b.high), b.maybe_nan, b.low > 0});
}

Value root_of(Value x) {
  const Bounds b = x.bounds();
  return of_one(Op::root, x, root_of,
                b.low >= 0 ? Bounds{0, std::sqrt(b.high), b.maybe_nan} : Bounds{0, infinity});
}

Value exp_of(Value x) {
  const Bounds b = x.bounds();
  // Our exp is not proven to rise at every step, hence the margin.
  return of_one(Op::exp, x, exp_of, {0, exp_of(b.high + 1), b.maybe_nan});
}

Value log_of(Value x) {
  const Bounds b = x.bounds();
  return of_one(Op::log, x, log_of,
                {b.low > 0 ? -104 : -infinity, b.high < infinity ? 89 : infinity, b.maybe_nan || b.low < 0});
}

Value power(Value x, Value y) {
  if (are_constant(x, y)) return power(x.number(), y.number());
  if (y.is(0.5F)) return root_of(x);
  if (y.is(2)) return x * x;
  const Bounds base = x.bounds(), exponent = y.bounds();
  if (base.low < 0 || base.maybe_nan || exponent.maybe_nan) return Graph::extend(Op::power, 0, {x, y});
  return Graph::extend(Op::power, 0, {x, y},
                       Bounds::between(0, base.high <= 1 && exponent.low >= 0 ? 1 : infinity));
}

Value rounded(Value x) {
  const Bounds b = x.bounds();
  if (b.whole) return x;
  if (x.is_constant()) return rounded(x.number());
  const Value down = floor_of(x);
  return Graph::extend(Op::add, 0, {down, if_at_most(0.5F, x - down, 1.0F, 0.0F)},
                       {rounded(b.low), rounded(b.high), b.maybe_nan, true});
}

Value snapped(Value x, Value steps) {
  const auto plain = [steps](float number) { return snapped(number, steps.number()); };
  const Bounds b = x.bounds();
  if (x.is_constant()) return plain(x.number());
  return Graph::extend(Op::snap, 0, {x, steps}, {plain(b.low), plain(b.high), b.maybe_nan});
}

Value scaled(Value word, std::uint32_t shift, Value scale, Value offset) {
  const Bounds plain =
      shift == 0 ? Bounds::between(-0x1p31F, 0x1p31F) : Bounds::between(0, static_cast<float>(~0U >> shift));
  return Graph::extend(Op::scaled, shift, {word, scale, offset}, plain * scale.bounds() + offset.bounds());
}

Value below(Value word, Value count) {
  const float most = count.bounds().high;
  if (most <= 1) return 0.0F;
  return Graph::extend(Op::below, 0, {word, count},
                       Bounds::between(0, most > 0x1p24F ? most : most - 1, true));
}

Value normal_of(Value word) { return Graph::extend(Op::normal, 0, {word}, Bounds::between(-6, 6)); }

Value pick(std::span<const Value> weights, Value word, const std::array<Value, 3>& address) {
  const auto is_sure = [](Value weight) { return weight.bounds().low > 0; };
  const auto sure = std::ranges::find_if(weights, is_sure);
  if (sure != weights.end() && std::ranges::count(weights, Value(0.0F)) + 1 == std::ssize(weights))
    return static_cast<float>(sure - weights.begin());
  Value list = word;
  for (const Value weight : weights) list = Graph::extend(Op::list, 0, {list, weight});
  const auto last = static_cast<float>(weights.size() - (sure != weights.end() ? 1 : 0));
  return Graph::extend(Op::pick, 0, {list, address[0], address[1], address[2]},
                       Bounds::between(0, last, true));
}

Value neighbour(Value x) { return x.is_constant() ? x : Graph::extend(Op::neighbour, 0, {x}, x.bounds()); }

Value packed(Value word, Value whole, Value shift) {
  if (whole.is(0)) return word;
  if (!are_constant(whole, shift)) return Graph::extend(Op::packed, 0, {word, whole, shift});
  const auto bits = static_cast<std::uint32_t>(static_cast<std::int32_t>(whole.number()));
  return add_words(word, Value::of_word(bits << shift.bits()));
}

Value add_words(Value a, Value b) {
  if (are_constant(a, b)) return Value::of_word(a.bits() + b.bits());
  return a.is(0) ? b : b.is(0) ? a : Graph::extend(Op::add_words, 0, {a, b});
}

Value field(Value word, Value shift, std::uint32_t width) {
  return Graph::extend(Op::field, 0, {word, shift, Value::of_word((1U << width) - 1)});
}

Value unpacked(Value word, Value shift, std::uint32_t width, const Bounds& bounds) {
  if (width == 0) return bounds.low;
  return Graph::extend(Op::scaled, 0, {field(word, shift, width), 1.0F, bounds.low}, bounds);
}

}  // namespace oddsmith::formula
