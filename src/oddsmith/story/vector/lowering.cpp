#include "oddsmith/story/vector/lowering.h"

namespace oddsmith::story::vector {

using formula::Bounds;
using formula::Op;

namespace {

simd::DrawAddress fixed_part_of_address(std::uint32_t site, std::uint32_t round, const Frame& frame) {
  return {.phase = static_cast<std::uint32_t>(frame.phase),
          .site = frame.starts_pair ? 4 * site : site,
          .round = round};
}

Value time_word(const simd::DrawAddress& fixed, const Frame& frame) {
  return packed(Value::of_word(fixed.time_word()), frame.moment, 0);
}

Value place_word(const simd::DrawAddress& fixed, const Frame& frame) {
  return packed(packed(Value::of_word(fixed.place_word()), frame.draws_for, 0), frame.draws_about,
                simd::DrawAddress::actor_bits);
}

Value part_for_pair(const Frame& frame) { return frame.object - 4.0F * (frame.draws_about - 1.0F); }

}  // namespace

Value total_of(const std::vector<Value>& sizes) {
  Value total = 0.0F;
  for (const Value size : sizes) total = total + size;
  return total;
}

Value item_at(const std::vector<Value>& sizes, Value mark) {
  Value item = 0.0F, before = 0.0F;
  for (std::size_t i = 0; i < sizes.size(); ++i) {
    if (sizes[i].is(0)) continue;
    item = before.is(0) ? static_cast<float>(i) : if_at_most(before, mark, static_cast<float>(i), item);
    before = before + sizes[i];
  }
  return item;
}

std::vector<float> parameters_of(const World& world) {
  std::vector<float> parameters(parameter::head_of(0));
  for (const double constant : world.constants)
    parameters.insert(parameters.end(), {static_cast<float>(constant), formula::tail_of(constant)});
  return parameters;
}

Lowering::Lowering(const Story& story, const Layout& layout, Lanes lanes)
    : story_(story),
      layout_(layout),
      lane_(lanes == Lanes::in_order ? graph_.add(Op::position, 0, {}) : input(column::thread)),
      cells_(layout, world().cast_size(), graph_, [this](const Cell& cell) { return start_of(cell); }) {}

Frame Lowering::resume(Phase phase, std::optional<int> unrecorded) {
  const Value step = parameter(parameter::step, static_cast<float>(story_.max_events));
  const auto actor = [&](const Field& field) {
    const auto last = static_cast<float>(world().cast_size() - 1);
    return unpacked(input(column::ticket), Value::of_word(field.shift), field.width,
                    Bounds::between(0, last, true));
  };
  const Value subject = actor(layout_.subject);
  const Frame frame = Frame::of_event(subject, actor(layout_.object), phase, step);
  cells_.resume((unrecorded ? step - 1.0F : step) + static_cast<float>(story_.opening.history.size()));
  attempt_ = cells_.read({layout_.attempt_slot});
  if (!unrecorded) return frame;
  cells_.record(*unrecorded, frame.subject, frame.object);
  run(world().verbs[*unrecorded].effects, frame);
  return frame;
}

formula::Evaluation<Value> Lowering::evaluate(const Expr& tree, const Frame& frame) {
  const Frame outer = std::exchange(frame_, frame);
  const formula::Evaluation<Value> evaluation = formula::evaluate(tree, *this);
  frame_ = outer;
  return evaluation;
}

Number Lowering::value(const Rule& rule, Use use, const Frame& frame, Value where) {
  if (where.is(0)) return 0.0F;
  const auto [result, tested_nan] = evaluate(rule.tree, frame);
  const Value fault = counts_faults ? both(where, either(tested_nan, is_fault(use, result.head))) : 0.0F;
  if (!fault.is(0)) graph_.add(Op::fault, 0, {fault, Value::of_word(rule.source), lane_});
  return result;
}

void Lowering::run(std::span<const Effect> effects, Frame frame, Value where) {
  for (const Effect& effect : effects) {
    drawing_ = effect.when ? both(where, holds(*effect.when, frame, where)) : where;
    if (drawing_.is(0)) continue;
    for (std::size_t i = 0; i < effect.whom.size(); ++i)
      frame.picked[i] = value(effect.whom[i], Use::condition, frame, drawing_).head;
    Number result = conformed(world().variables[effect.variable.id],
                              value(effect.value, Use::assignment, frame, drawing_));
    const Cell cell = cell_of(effect.variable, frame);
    if (result.head.bounds().maybe_nan) result = or_else(result, read(cell));
    write(cell, drawing_.is(1) ? result : if_flag(drawing_, result, read(cell)));
  }
}

Value Lowering::actor_of(const Expr& index, const Frame& frame) {
  return index.kind == Kind::actor ? frame.actor(index.id) : evaluate(index, frame).value.head;
}

Cell Lowering::cell_of(const Expr& variable, const Frame& frame) {
  Cell cell = {variable.id};
  if (!variable.args.empty()) cell.first = actor_of(variable.args[0], frame);
  if (variable.args.size() == 2) cell.second = actor_of(variable.args[1], frame);
  return cell;
}

Number Lowering::read(const Cell& cell) const {
  const std::optional<int> tail = layout_.slots[cell.slot].tail;
  return {cells_.read(cell), tail ? cells_.read({*tail, cell.first, cell.second}) : 0.0F};
}

void Lowering::write(const Cell& cell, Number value, Value where) {
  cells_.write(cell, value.head, where);
  if (const auto tail = layout_.slots[cell.slot].tail)
    cells_.write({*tail, cell.first, cell.second}, value.tail, where);
}

Number Lowering::term_value(const Expr& term, const Frame& frame) {
  frame_ = frame;
  return look_up(term);
}

Value Lowering::sensed(const Sense& sense, const Frame& frame) {
  if (sense.term.kind != Kind::draw) {
    const Number value = term_value(sense.term, frame);
    return sense.part == 0 ? value.head : value.tail;
  }
  const int count = std::next(world().bags[sense.term.id].begin(), sense.part)->second;
  return static_cast<float>(count) - tokens_out(sense.term.id)[sense.part];
}

Number Lowering::look_up(const Expr& term) {
  switch (term.kind) {
    case Kind::constant: return constant(term.id);
    case Kind::variable:
      return start_depth_ > 0 ? start_of_variable(cell_of(term, frame_)) : read(cell_of(term, frame_));
    case Kind::actor: return frame_.actor(term.id);
    case Kind::events: return cells_.events();
    case Kind::is:
      return graph_.look_up(layout_.tag_tables[term.id], to_word(actor_of(term.args[0], frame_)),
                            Bounds::between(0, 1, true));
    case Kind::draw: return draw_token(term);
    default: return history_value(term);
  }
}

Number Lowering::constant(int id) {
  const auto dial = layout_.dials.find(id);
  if (dial == layout_.dials.end()) return Number::of(world().constants[id]);
  const std::uint32_t head = parameter::head_of(id);
  return {graph_.add(Op::parameter, head, {}, dial->second),
          dial->second.whole ? 0.0F : graph_.add(Op::parameter, head + 1, {}, formula::tail_bounds)};
}

Value Lowering::history_value(const Expr& call) {
  for (const auto& [pinned, values] : pinned_calls_) {
    if (pinned == call)
      return values[is_for_each_target(call) ? static_cast<int>(frame_.target.number()) : 0].head;
  }
  const Value subject = actor_of(call.args[0], frame_), object = actor_of(call.args[1], frame_);
  const Value counter = cells_.read(Counter::of(call), subject, object);
  if (call.kind == Kind::since) return if_equal(counter, 0.0F, never, cells_.events() - counter);
  return call.kind == Kind::count ? counter : if_less(0.0F, counter, 1.0F, 0.0F);
}

// By kind. A bag that was emptied is full again.
std::vector<Value> Lowering::tokens_out(int bag) const {
  std::vector<Value> out;
  int size = 0;
  for (const auto& [token, count] : world().bags[bag]) {
    out.push_back(cells_.read({layout_.first_token_slot[bag] + static_cast<int>(out.size())}));
    size += count;
  }
  const Value is_empty = formula::is_equal(total_of(out), static_cast<float>(size));
  for (Value& taken : out) taken = if_flag(is_empty, 0.0F, taken);
  return out;
}

Number Lowering::draw_token(const Expr& call) {
  const Bag& bag = world().bags[call.id];
  const int first_slot = layout_.first_token_slot[call.id];
  const std::vector<Value> out = tokens_out(call.id);
  std::vector<Value> left;
  for (const auto& [token, count] : bag) left.push_back(static_cast<float>(count) - out[left.size()]);
  const Value drawn = item_at(left, below(random_word(call.site, 0), total_of(left)));
  Number result = Number::of(bag.begin()->first);
  for (int i = 0; const auto& [token, count] : bag) {
    const Value is_drawn = formula::is_equal(drawn, static_cast<float>(i));
    const Cell cell = {first_slot + i};
    cells_.write(cell, if_flag(drawing_, out[i] + is_drawn, cells_.read(cell)));
    result = if_flag(is_drawn, Number::of(token), result);
    ++i;
  }
  return result;
}

Value Lowering::word(std::uint32_t site, std::uint32_t round, const Frame& frame) {
  simd::DrawAddress address = fixed_part_of_address(site, round, frame);
  if (story_.draws_from_streams() && frame.draws_for.is(0) && frame.draws_about.is(0)) {
    address.moment = static_cast<std::uint32_t>(frame.moment.number());
    return graph_.stream(address);
  }
  const Value four =
      graph_.add(Op::philox, 0, {lane_, time_word(address, frame), place_word(address, frame)});
  const auto part = [&](std::uint32_t i) { return graph_.add(Op::part, i, {four}); };
  if (!frame.starts_pair) return part(site % 4);
  const Value which = part_for_pair(frame);
  return if_less(which, 2.0F, if_less(which, 1.0F, part(0), part(1)), if_less(which, 3.0F, part(2), part(3)));
}

Value Lowering::pick(std::span<const Value> weights, std::uint32_t site, const Frame& frame) {
  const simd::DrawAddress address = fixed_part_of_address(site, tiny_chance_round, frame);
  const Value part = frame.starts_pair ? part_for_pair(frame) : static_cast<float>(site % 4);
  const Value time = packed(time_word(address, frame), part, simd::DrawAddress::round_shift);
  return formula::pick(weights, word(site, 0, frame), {lane_, time, place_word(address, frame)});
}

void Lowering::pin(const Expr& term, std::vector<Number> values, const Frame& frame) {
  if (!unpinned_) unpinned_ = cells_;
  if (term.kind != Kind::variable) {
    pinned_calls_.emplace_back(term, std::move(values));
  } else if (!is_for_each_target(term)) {
    write(cell_of(term, frame), values[0]);
  } else {
    for (int target = 0; target < world().cast_size(); ++target) {
      const Frame view = frame.for_target(target);
      write(cell_of(term, view), values[target], if_equal(view.target, view.self, 0.0F, 1.0F));
    }
  }
}

void Lowering::unpin() {
  if (unpinned_) cells_ = *std::exchange(unpinned_, std::nullopt);
  pinned_calls_.clear();
}

Value Lowering::input(std::uint32_t column, const Bounds& bounds) {
  return graph_.add(Op::input, column, {}, bounds);
}

Value Lowering::parameter(std::uint32_t which, float most) {
  return most == 0 ? 0.0F : graph_.add(Op::parameter, which, {}, Bounds::between(0, most, true));
}

void Lowering::output(std::uint32_t column, Value value) { graph_.add(Op::output, column, {value}); }

void Lowering::output(Number value) {
  output(column::result, value.head);
  output(column::tail, value.tail);
}

void Lowering::output_whole(std::uint32_t column, Value value) {
  graph_.add(Op::output_whole, column, {value});
}

void Lowering::count(std::size_t counter, Value flag) {
  if (!flag.is(0)) graph_.add(Op::count, 0, {flag, Value::of_word(static_cast<std::uint32_t>(counter))});
}

void Lowering::tally(std::size_t first_counter, Value index) {
  const auto first = static_cast<std::uint32_t>(first_counter);
  if (index.is(Op::first_highest)) {
    graph_.add(Op::tally_highest, first,
               {index.operand(0), index.operand(1), index.operand(2), index.operand(3)});
  } else {
    graph_.add(Op::tally, first, {index, index.bounds().high + 1});
  }
}

Value Lowering::ticket_with(Value subject_change, Value object_change) const {
  return packed(packed(cells_.word(0), subject_change, layout_.subject.shift), object_change,
                layout_.object.shift);
}

}  // namespace oddsmith::story::vector
