#include "oddsmith/formula/evaluate.h"

#include <array>
#include <utility>

#include "oddsmith/formula/estimate.h"
#include "oddsmith/formula/parser.h"

namespace oddsmith::formula {
namespace {

float highest(float x) { return x; }
float highest(Value x) { return x.bounds().high; }

template <class T>
class Evaluator {
 public:
  explicit Evaluator(Environment<T>& environment) : environment_(environment) {}

  Evaluation<T> whole(const Expr& tree) {
    const Number<T> result = value<Number<T>>(tree);
    return {result, tested_nan_};
  }

 private:
  using Width = Precision::Width;
  using Snap = Precision::Snap;

  // N is T where a head is all that is wanted, which is nearly everywhere, and otherwise a Number.
  template <class N>
  static N as(Number<T> x) {
    if constexpr (std::is_same_v<N, T>) {
      return x.head;
    } else {
      return x;
    }
  }

  template <class N>
  [[gnu::always_inline]] N value(const Expr& node) {
    const bool is_plain = node.precision.width == Width::narrow && node.precision.snap == Snap::none;
    return is_plain ? N(unsnapped<T>(node)) : as<N>(precise_value(node));
  }

  [[gnu::noinline]] Number<T> precise_value(const Expr& node) {
    const Precision& precision = node.precision;
    const T outer = between_steps_;
    if (precision.snap == Snap::if_checked) between_steps_ = 0.0F;
    Number<T> result = precision.width == Width::narrow ? unsnapped<T>(node) : unsnapped<Number<T>>(node);
    if (precision.snap != Snap::none) result = snap(precision, result);
    if (precision.snap == Snap::if_checked) between_steps_ = outer;
    return result;
  }

  template <class N>
  [[gnu::always_inline]] N unsnapped(const Expr& node) {
    if (node.kind == Kind::number) return as<N>(Number<T>::of(node.number));
    return is_term(node.kind) ? as<N>(environment_.look_up(node)) : worked_out<N>(node);
  }

  // Kept apart so that a leaf, which half of all nodes are, costs no call.
  template <class N>
  [[gnu::noinline]] N worked_out(const Expr& node) {
    switch (node.kind) {
      case Kind::logical_not: return is_not(condition(node.args[0]));
      case Kind::logical_and:
      case Kind::logical_or:
      case Kind::if_else: return branch<N>(node);
      case Kind::min:
      case Kind::max: return extreme<N>(node);
      case Kind::best: return place_of_highest<N>(node);
      default: return function<N>(node);
    }
  }

  Number<T> snap(const Precision& precision, Number<T> x) {
    const auto steps = static_cast<float>(precision.steps), half_step = 0.5F / steps;
    if (precision.snap == Snap::to_zero) return if_less(magnitude(x.head), half_step, 0.0F, x.head);
    if (precision.snap == Snap::to_ends)
      return if_less(1 - half_step, x.head, 1.0F, if_less(x.head, half_step, 0.0F, x.head));
    const Number<T> narrowly = snapped(x.head, T(steps));
    const Number<T> widely =
        precision.width == Width::wide ? wide(WideOp::snap, x, Number<T>::of(precision.steps)) : x;
    if (precision.snap == Snap::to_step) return precision.width == Width::wide ? widely : narrowly;
    const Number<T> on_step = if_flag(is_equal(x.tail, 0.0F), narrowly, widely);
    if (precision.snap == Snap::if_checked)
      return if_flag(between_steps_, x, precision.width == Width::wide ? widely : on_step);
    between_steps_ = either(between_steps_, both(reached_, is_not(is_equal(x, on_step).head)));
    return x;
  }

  T tested(T x) {
    tested_nan_ = either(tested_nan_, both(reached_, is_nan(x)));
    return x;
  }

  T condition(const Expr& node) { return truth(tested(value<T>(node))); }

  template <class Compute>
  auto where(T flag, Compute compute) -> decltype(compute()) {
    if (is_known_zero(flag)) return 0.0F;
    const T outer = std::exchange(reached_, both(reached_, flag));
    const auto result = compute();
    reached_ = outer;
    return result;
  }

  template <class N>
  N branch(const Expr& node) {
    const T flag = condition(node.args[0]);
    const auto second = [&] { return condition(node.args[1]); };
    if (node.kind == Kind::logical_and) return both(flag, where(flag, second));
    if (node.kind == Kind::logical_or) return either(flag, where(is_not(flag), second));
    const N if_true = where(flag, [&] { return value<N>(node.args[1]); });
    return if_flag(flag, if_true, where(is_not(flag), [&] { return value<N>(node.args[2]); }));
  }

  static T applied(const Expr& node, T a, T b, T c) { return apply(node.kind, a, b, c); }

  static Number<T> applied(const Expr& node, Number<T> a, Number<T> b, Number<T> c) {
    const Number<T> widely = apply(node.kind, a, b, c);
    if (node.precision.width == Width::wide) return widely;
    const T size = greater(greater(magnitude(a.head), magnitude(b.head)), magnitude(c.head));
    return if_flag(is_less(size, large_size), apply(node.kind, a.head, b.head, c.head), widely);
  }

  template <class N>
  N extreme(const Expr& node) {
    N result = value<N>(node.args[0]);
    for (const Expr& arg : std::span(node.args).subspan(1))
      result = applied(node, result, value<N>(arg), N());
    return result;
  }

  // The first on a tie. NaN is never the highest.
  template <class N>
  N place_of_highest(const Expr& node) {
    N top = T(-infinity), place = T(0.0F);
    for (std::size_t i = 0; i < node.args.size(); ++i) {
      const N own = value<N>(node.args[i]);
      tested(as<T>(own));
      place = if_less(top, own, N(T(static_cast<float>(i))), place);
      top = if_less(top, own, own, top);
    }
    return place;
  }

  template <class N>
  N function(const Expr& node) {
    std::array<N, 3> args{};
    for (std::size_t i = 0; i < node.args.size(); ++i) {
      args[i] = value<N>(node.args[i]);
      if (is_comparison(node.kind) || node.kind == Kind::chance) tested(as<T>(args[i]));
    }
    const auto [a, b, c] = args;
    return is_random(node.kind) ? as<N>(environment_.random_value(node, a, as<T>(b)))
                                : applied(node, a, b, c);
  }

  Environment<T>& environment_;
  T reached_ = 1.0F;
  T tested_nan_ = 0.0F;
  T between_steps_ = 0.0F;
};

}  // namespace

template <class T>
Number<T> Environment<T>::random_value(const Expr& call, Number<T> a, T b) {
  const bool is_wide = call.precision.width == Precision::Width::wide;
  if (call.kind == Kind::chance && is_wide) {
    const T against = a.is_narrow() ? 1.0F - a.head : (1.0F - a).head;
    const std::array weights = {lesser(1.0F, greater(a.head, 0.0F)), lesser(1.0F, greater(against, 0.0F))};
    return is_equal(random_pick(call.site, weights), 0.0F);
  }
  if (call.kind != Kind::roll) return apply_random<T>(call.kind, random_word(call.site, 0), a.head, b);
  const auto most = static_cast<int>(lesser(greater(rounded(highest(a.head)), 0.0F), max_dice));
  return roll(a.head, b, most, is_wide, [&](int die) { return random_word(call.site + die % 4, die / 4); });
}

template class Environment<float>;
template class Environment<Value>;

Evaluation<float> evaluate(const Expr& tree, Environment<float>& environment) {
  return Evaluator<float>(environment).whole(tree);
}

Evaluation<Value> evaluate(const Expr& tree, Environment<Value>& environment) {
  return Evaluator<Value>(environment).whole(tree);
}

}  // namespace oddsmith::formula
