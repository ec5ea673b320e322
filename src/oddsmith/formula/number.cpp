#include "oddsmith/formula/number.h"

#include <algorithm>

namespace oddsmith::formula {
namespace {

// A head's bounds hold the whole value only once they reach past its rounding.
Bounds around(const Bounds& head) {
  constexpr float margin = 0x1p-22F;
  return {head.low * (head.low > 0 ? 1 - margin : 1 + margin),
          head.high * (head.high > 0 ? 1 + margin : 1 - margin), head.maybe_nan};
}

Bounds head_bounds(WideOp op, Number<Value> a, Number<Value> b) {
  const Bounds x = around(a.head.bounds()), y = around(b.head.bounds());
  const auto rising = [&](double other) -> Bounds {
    const auto low = static_cast<float>(compute_wide(op, x.low, other));
    const auto high = static_cast<float>(compute_wide(op, x.high, other));
    return low <= high ? Bounds{low, high, x.maybe_nan} : Bounds{};
  };
  switch (op) {
    case WideOp::add: return x + y;
    case WideOp::multiply: return x * y;
    case WideOp::divide: return x / y;
    case WideOp::order: return x - y;
    case WideOp::lesser: return lesser(a.head, b.head).bounds();
    case WideOp::greater: return greater(a.head, b.head).bounds();
    case WideOp::snap: return rising(joined(b.head.number(), b.tail.number()));
    case WideOp::power: return x.low >= 0 ? Bounds{0, infinity, x.maybe_nan || y.maybe_nan} : Bounds{};
    default: return rising(0);
  }
}

}  // namespace

Number<float> wide(WideOp op, Number<float> a, Number<float> b) {
  return Number<float>::of(compute_wide(op, a.value(), b.value()));
}

Number<Value> wide(WideOp op, Number<Value> a, Number<Value> b) {
  const auto parts = {a.head, a.tail, b.head, b.tail};
  if (std::ranges::all_of(parts, &Value::is_constant)) {
    return Number<Value>::of(
        compute_wide(op, joined(a.head.number(), a.tail.number()), joined(b.head.number(), b.tail.number())));
  }
  // The end of a range that has none.
  if ((op == WideOp::lesser && a.head.is(infinity)) || (op == WideOp::greater && a.head.is(-infinity)))
    return b;
  const Value both = Graph::extend(Op::wide, static_cast<std::uint32_t>(op), parts);
  return {Graph::extend(Op::part, 0, {both}, head_bounds(op, a, b)),
          Graph::extend(Op::part, 1, {both}, tail_bounds)};
}

}  // namespace oddsmith::formula
