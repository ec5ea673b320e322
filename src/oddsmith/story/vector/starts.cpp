// A cell's start is a pure function of the thread, the attempt and the cell, so a program computes only the
// starts that it reads, even where it does not know whose they are.

#include "oddsmith/base/error.h"
#include "oddsmith/story/vector/lowering.h"

namespace oddsmith::story::vector {
namespace {

constexpr int longest_start_chain = 500;

}  // namespace

Number Lowering::evaluate_start(const Cell& cell, const Rule* start) {
  const Variable& variable = world().variables[cell.slot];
  const Frame frame = Frame::of_start(layout_.slots[cell.slot].arity, cell.first, cell.second, attempt_);
  if (start == nullptr)
    return uniform_over<Value>(variable,
                               [&](std::uint32_t round) { return word(variable.site, round, frame); });
  if (++start_depth_ > longest_start_chain)
    throw Error(world().sources[start->source].location,
                "over the limit of {} starts that each read the one before", longest_start_chain);
  const Number result = evaluate(start->tree, frame).value;
  --start_depth_;
  return conformed(variable, or_else(result, 0.0F));
}

Value Lowering::start_of(const Cell& cell) {
  if (const auto variable = layout_.slots[cell.slot].tail_of)
    return start_of_variable({*variable, cell.first, cell.second}).tail;
  return cell.slot < world().names.variables.size() ? start_of_variable(cell).head : 0.0F;
}

Number Lowering::start_of_variable(const Cell& cell) {
  if (const auto known = starts_.find(cell); known != starts_.end()) return known->second;
  const Variable& variable = world().variables[cell.slot];
  const Slot& slot = layout_.slots[cell.slot];
  const Value number =
      slot.arity == 2 ? cell.first * static_cast<float>(world().cast_size()) + cell.second : cell.first;
  if (number.is_constant()) {
    return starts_[cell] = evaluate_start(cell, story_.start_of(variable, static_cast<int>(number.number())));
  }

  Number result = evaluate_start(cell, story_.start_of(variable, std::nullopt));
  if (!story_.keeps_start(variable)) return starts_[cell] = result;
  const formula::Table& table = layout_.start_tables[cell.slot];
  if (table) {
    const Number listed = {
        graph_.look_up(table, to_word(number), {slot.bounds.low, slot.bounds.high, true, slot.bounds.whole}),
        slot.tail ? graph_.look_up(layout_.start_tables[*slot.tail], to_word(number), formula::tail_bounds)
                  : 0.0F};
    result = or_else(listed, result);
  }
  for (const auto& [own, start] : variable.own_starts) {
    if (table && start.tree.kind == Kind::number) continue;
    result = if_equal(number, static_cast<float>(own), evaluate_start(cell, &start), result);
  }
  return starts_[cell] = result;
}

void Lowering::count_start_faults() {
  const auto anyone = formula::Bounds::between(0, static_cast<float>(world().cast_size() - 1), true);
  ++start_depth_;
  for (int id = 0; id < world().names.variables.size(); ++id) {
    const Variable& variable = world().variables[id];
    const int arity = layout_.slots[id].arity;
    const Rule* const usual = story_.start_of(variable, std::nullopt);
    // Asking once for any actors at all spares the asking for each. Nothing reads these inputs.
    bool usual_may_fault = false;
    if (usual != nullptr) {
      const auto [result, tested_nan] =
          evaluate(usual->tree, Frame::of_start(arity, input(column::result, anyone),
                                                input(column::next_ticket, anyone), attempt_));
      usual_may_fault = !tested_nan.is(0) || result.head.bounds().maybe_nan;
    }
    const auto count_fault = [&](int number) {
      const Cell cell = cells_.nth(id, number);
      if (const Rule* start = story_.start_of(variable, number)) {
        value(*start, Use::assignment, Frame::of_start(arity, cell.first, cell.second, attempt_));
      }
    };
    for (int number = 0; usual_may_fault && number < world().cell_count(arity); ++number) count_fault(number);
    for (const auto& [number, start] : variable.own_starts) {
      if (!usual_may_fault) count_fault(number);
    }
  }
  --start_depth_;
}

}  // namespace oddsmith::story::vector
