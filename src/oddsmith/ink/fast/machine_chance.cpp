// The fast player's draws.
#include "oddsmith/ink/fast/machine.h"

namespace oddsmith::ink::fast {

void Machine::answer(const Question& question, std::uint32_t number) {
  switch (question.kind) {
    case Question::Kind::choice: return choose(number);
    case Question::Kind::seed:
      state.seeding = {1, static_cast<std::int32_t>(number)};
      --state.position;
      break;
    case Question::Kind::guess:
    case Question::Kind::rest: return;
    default: draw(program_.origin(state.position - 1), number);
  }
  is_watching_ = false;
}

std::optional<std::uint32_t> Machine::below(std::uint32_t count, std::optional<std::uint32_t> answer) {
  if (state.seeding.is_set != 0) return engine_.below(count, state.seeding);
  if (answer || count == 1) return answer.value_or(0);
  question_ = {Question::Kind::number, count};
  waits_ = true;
  return std::nullopt;
}

std::optional<std::int32_t> Machine::deal(int shuffle, std::int32_t visit,
                                          std::optional<std::uint32_t> answer) {
  const auto [count, path_sum] = script_.shuffles[shuffle];
  if (count == 0) refuse_missing_value();
  if (state.seeding.is_set != 0) return engine_.shuffled(count, visit, path_sum, state.seeding);
  const std::span words = state.slots.items().subspan(program_.dealt[shuffle], count / 32 + 1);
  auto left = static_cast<std::uint32_t>(count);
  for (const Value word : words) left -= std::popcount(static_cast<std::uint32_t>(word.bits));
  if (!answer && left > 1) {
    question_ = {Question::Kind::shuffle, left, static_cast<std::uint32_t>(shuffle),
                 static_cast<std::uint32_t>(visit)};
    waits_ = true;
    return std::nullopt;
  }
  const auto bit = [](std::int32_t element) { return static_cast<std::int32_t>(1U << element % 32); };
  std::int32_t element = 0;
  for (std::uint32_t skipped = answer.value_or(0);
       (words[element / 32].bits & bit(element)) != 0 || skipped-- > 0;)
    ++element;
  words[element / 32].bits |= bit(element);
  if (left == 1) std::ranges::fill(words, Value::of(0));
  return element;
}

// Its operands stay where they are until it has its answer.
void Machine::draw(const ink::Instruction& instruction, std::optional<std::uint32_t> answer) {
  if (instruction.op == Op::seed_random) {
    state.seeding = {1, seed_of(pop())};
    return push({Type::nothing});
  }
  if (start_.is_shipped && state.seeding.is_set == 0) {
    question_ = {Question::Kind::seed, shipped_seeds};
    waits_ = true;
    return;
  }
  const std::uint32_t taken = instruction.op == Op::list_random ? 1 : 2;
  if (state.operands.size < taken) refuse_missing_value();
  const std::span operands = state.operands.items().last(taken);
  if (instruction.op == Op::list_random) {
    const std::span<const ItemId> items = items_to_draw(operands[0], heap);
    const auto drawn = items.empty() ? 0 : below(static_cast<std::uint32_t>(items.size()), answer);
    if (drawn) operands[0] = items.empty() ? Heap::no_items : heap.single(items[*drawn]);
    return;
  }
  if (instruction.op == Op::shuffle) {
    const std::optional<std::int32_t> element = deal(instruction.a, operands[0].bits, answer);
    if (!element) return;
    operands[0] = Value::of(*element);
  } else {
    const std::optional<std::uint32_t> drawn = below(random_count(operands[0], operands[1]), answer);
    if (!drawn) return;
    operands[0].bits += static_cast<std::int32_t>(*drawn);
  }
  state.operands.pop();
}

}  // namespace oddsmith::ink::fast
