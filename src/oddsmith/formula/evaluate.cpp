#include "oddsmith/formula/evaluate.h"

#include <array>
#include <utility>

#include "oddsmith/formula/parser.h"

namespace oddsmith::formula {
namespace {

bool is_known_false(float flag) { return flag == 0; }
bool is_known_false(Value flag) { return flag.is(0); }
float highest(float x) { return x; }
float highest(Value x) { return x.bounds().high; }

template <class T>
class Evaluator {
 public:
  explicit Evaluator(Environment<T>& environment) : environment_(environment) {}

  Evaluation<T> whole(const Expr& tree) {
    const T result = value(tree);
    return {result, tested_nan_};
  }

 private:
  T value(const Expr& node) {
    if (is_history(node.kind)) return environment_.look_up(node);
    switch (node.kind) {
      case Kind::number: return node.number;
      case Kind::constant:
      case Kind::variable:
      case Kind::actor:
      case Kind::events:
      case Kind::is:
      case Kind::draw: return environment_.look_up(node);
      case Kind::logical_not: return is_not(condition(node.args[0]));
      case Kind::logical_and:
      case Kind::logical_or:
      case Kind::if_else: return branch(node);
      case Kind::min:
      case Kind::max: return extreme(node);
      default: return function(node);
    }
  }

  T tested(T x) {
    tested_nan_ = either(tested_nan_, both(reached_, is_nan(x)));
    return x;
  }

  T condition(const Expr& node) { return truth(tested(value(node))); }

  T value_where(T flag, const Expr& node, T (Evaluator::*how)(const Expr&)) {
    if (is_known_false(flag)) return 0.0F;
    const T outer = std::exchange(reached_, both(reached_, flag));
    const T result = (this->*how)(node);
    reached_ = outer;
    return result;
  }

  T branch(const Expr& node) {
    const T flag = condition(node.args[0]);
    if (node.kind == Kind::logical_and)
      return both(flag, value_where(flag, node.args[1], &Evaluator::condition));
    if (node.kind == Kind::logical_or) {
      return either(flag, value_where(is_not(flag), node.args[1], &Evaluator::condition));
    }
    const T if_true = value_where(flag, node.args[1], &Evaluator::value);
    return if_flag(flag, if_true, value_where(is_not(flag), node.args[2], &Evaluator::value));
  }

  T extreme(const Expr& node) {
    T result = value(node.args[0]);
    for (const Expr& arg : std::span(node.args).subspan(1))
      result = apply<T>(node.kind, result, value(arg), 0.0F);
    return result;
  }

  T function(const Expr& node) {
    std::array<T, 3> args{};
    for (std::size_t i = 0; i < node.args.size(); ++i) {
      args[i] = value(node.args[i]);
      if (is_comparison(node.kind) || node.kind == Kind::chance) tested(args[i]);
    }
    const auto [a, b, c] = args;
    return is_random(node.kind) ? environment_.random_value(node, a, b) : apply(node.kind, a, b, c);
  }

  Environment<T>& environment_;
  T reached_ = 1.0F;
  T tested_nan_ = 0.0F;
};

}  // namespace

template <class T>
T Environment<T>::random_value(const Expr& call, T a, T b) {
  if (call.kind != Kind::roll) return apply_random<T>(call.kind, random_word(call.site, 0), a, b);
  const auto most = static_cast<int>(lesser(greater(rounded(highest(a)), 0.0F), max_dice));
  return roll(a, b, most, [&](int die) { return random_word(call.site + die % 4, die / 4); });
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
