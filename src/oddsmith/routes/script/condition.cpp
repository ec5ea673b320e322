#include "oddsmith/routes/script/condition.h"

#include <fmt/format.h>

namespace oddsmith::routes::script {
namespace {

class BackwardReader {
 public:
  BackwardReader(const Graph& graph, Address test) : graph_(graph), script_(graph.script()), address_(test) {}

  Condition operand(int depth = 0) {
    using ink::Op;
    using Kind = Condition::Kind;
    constexpr int deepest = 200;
    for (bool is_idle = true; is_idle;) {
      is_lost_ = is_lost_ || depth >= deepest || !graph_.only_follows(address_);
      if (is_lost_) return {};
      const Op op = script_.code[--address_].op;
      is_idle = op == Op::nop || op == Op::enter || op == Op::line;
    }
    const ink::Instruction& instruction = script_.code[address_];
    switch (instruction.op) {
      case Op::push: return {Kind::value, instruction.value()};
      case Op::get_global: return {.kind = Kind::global, .id = instruction.a};
      case Op::visit_count: return {.kind = Kind::count, .id = instruction.a};
      case Op::call: return result_of(instruction, depth);
      case Op::ref_global:
      case Op::ref_temp:
      case Op::get_temp:
      case Op::turns:
      case Op::choice_count: return {};
      case Op::operate: {
        Condition operation = {.kind = Kind::operation, .op = static_cast<ink::Operator>(instruction.a)};
        operation.args.resize(arity(operation.op));
        for (std::size_t i = operation.args.size(); i-- > 0;) operation.args[i] = operand(depth + 1);
        return operation;
      }
      default: is_lost_ = true; return {};
    }
  }

 private:
  // It is known only for a function that does nothing but return a formula.
  Condition result_of(const ink::Instruction& call, int depth) {
    using ink::Op;
    is_lost_ = call.is_dynamic || script_.code[address_ - 1].op == Op::external;
    if (is_lost_) return {};
    const ink::Script::Container& function = script_.containers[call.a];
    is_lost_ = !function.is_place;
    for (int i = 0; !is_lost_ && i < script_.places[function.place].parameters; ++i) operand(depth + 1);
    const auto is_pure = [](Op op) {
      return op == Op::nop || op == Op::line || op == Op::enter || op == Op::declare_temp || op == Op::push ||
             op == Op::get_global || op == Op::get_temp || op == Op::visit_count || op == Op::operate;
    };
    Address last = function.begin;
    while (is_pure(script_.code[last].op)) ++last;
    return script_.code[last].op == Op::return_function ? BackwardReader(graph_, last).operand(depth + 1)
                                                        : Condition();
  }

  const Graph& graph_;
  const ink::Script& script_;
  Address address_;
  bool is_lost_ = false;
};

}  // namespace

Condition condition_at(const Graph& graph, Address test) { return BackwardReader(graph, test).operand(); }

std::string condition_text(const ink::Script& script, const Condition& condition) {
  using ink::Operator;
  switch (condition.kind) {
    case Condition::Kind::unknown: return "…";
    case Condition::Kind::value: return script.text_of(condition.value, script.heap);
    case Condition::Kind::global: return script.variables[condition.id].name;
    case Condition::Kind::count: {
      const ink::Script::Container& counted = script.containers[condition.id];
      if (counted.is_place) return script.places[counted.place].name;
      return counted.label.empty() ? counted.name : counted.label;
    }
    case Condition::Kind::operation: break;
  }
  const auto side = [&](std::size_t i) {
    const Condition& arg = condition.args[i];
    const std::string text = condition_text(script, arg);
    return arg.args.size() == 2 ? "(" + text + ")" : text;
  };
  if (condition.op == Operator::opposite) return "not " + side(0);
  if (condition.op == Operator::negate) return "-" + side(0);
  const std::string_view name = operator_name(condition.op);
  if (condition.args.size() == 1)
    return fmt::format("{}({})", name, condition_text(script, condition.args[0]));
  return fmt::format("{} {} {}", side(0), name, side(1));
}

}  // namespace oddsmith::routes::script
