#include <gmock/gmock.h>

#include <random>

#include "oddsmith/formula/maths.h"
#include "tests/formula/each_machine.h"

namespace oddsmith::formula {
namespace {

constexpr std::size_t tried_lanes = 301, inputs = 4, outputs = 8, counters = 6, tried_row = 12;

struct Outcome {
  std::vector<std::vector<std::uint32_t>> columns;
  std::vector<std::uint32_t> rows;
  std::vector<std::uint64_t> counts;

  bool operator==(const Outcome&) const = default;
};

// Values are read long after they are made, so registers run out. Flags meet flags, and kernels break the
// loops.
void add_random_program(Graph& graph, std::mt19937& random, std::size_t length) {
  const Value position = graph.add(Op::position, 0, {}), row = graph.add(Op::row, tried_row, {position});
  const Value word =
      graph.add(Op::part, 2, {graph.add(Op::philox, 0, {position, Value::of_word(1), Value::of_word(2)})});
  std::vector<Value> values = {0.0F, 1.0F, -2.5F, graph.add(Op::parameter, 0, {})}, flags;
  for (std::uint32_t i = 0; i < inputs; ++i) values.push_back(graph.add(Op::input, i, {}));
  for (std::uint32_t i = 0; i < tried_row; i += 1 + random() % 3)
    values.push_back(graph.add(Op::load, i, {row}));
  const auto any = [&](const std::vector<Value>& from) { return from[random() % from.size()]; };
  flags.push_back(is_less(values[4], values[5]));
  for (std::size_t i = 0; i < length; ++i) {
    const Value a = any(values), b = any(values), c = any(values), p = any(flags), q = any(flags);
    const Value sides = Value(6.0F) + p, shift = packed(Value::of_word(3), q, 2);
    const std::array new_flags = {is_less(a, b), is_equal(a, b), if_at_most(a, b, 0.0F, 1.0F),
                                  both(p, q),    either(p, q),   is_not(p),
                                  is_less(p, q), truth(a)};
    const std::array new_values = {a + b,
                                   a - b,
                                   a * b + c,
                                   a / b,
                                   lesser(a, b),
                                   greater(a, b),
                                   if_flag(p, a, b),
                                   if_flag(p, if_flag(q, a, 0.0F), 0.0F),
                                   if_flag(p, 1.0F, if_flag(q, a, 1.0F)),
                                   magnitude(a),
                                   floor_of(a),
                                   root_of(a),
                                   exp_of(a),
                                   snapped(a, 10.0F),
                                   or_else(a, b),
                                   below(word, sides),
                                   p + q,
                                   unpacked(packed(word, p, shift), shift, 5, Bounds::between(-3, 28, true))};
    flags.push_back(new_flags[random() % new_flags.size()]);
    values.push_back(new_values[random() % new_values.size()]);
  }
  // The bits of a NaN are not promised.
  const auto late = [&] { return or_else(values[values.size() - 1 - random() % length], 7.0F); };
  for (std::uint32_t i = 0; i < counters; ++i) graph.add(Op::count, 0, {any(flags), Value::of_word(i)});
  for (std::uint32_t i = 0; i < outputs; ++i) graph.add(Op::output, i, {late()});
  graph.add(Op::store_four, 4, {row, late(), late(), 3.0F, late()});
  for (const std::uint32_t place : {0, 5, 11}) graph.add(Op::store, place, {row, late()});
}

Outcome outcome_of(const Program& program) {
  constexpr std::array numbers = {0.0F,   -0.0F,  1.0F,  -1.0F,    0.3F,        2.5F,
                                  -7.25F, 1e-40F, 1e30F, infinity, not_a_number};
  std::mt19937 random(1);
  const auto filled = [&](std::size_t size) {
    std::vector<std::uint32_t> words(size);
    for (std::uint32_t& word : words) word = std::bit_cast<std::uint32_t>(numbers[random() % numbers.size()]);
    return words;
  };
  Outcome outcome = {{}, filled((tried_lanes + padding) * tried_row), std::vector<std::uint64_t>(counters)};
  float parameter = 0.75F;
  Bindings bindings = {.parameters = &parameter,
                       .memory = reinterpret_cast<float*>(outcome.rows.data()),
                       .counters = outcome.counts.data()};
  for (std::size_t i = 0; i < outputs; ++i)
    bindings.columns[i] = outcome.columns.emplace_back(filled(tried_lanes + padding)).data();
  Machine().run(program, bindings, tried_lanes);
  for (std::vector<std::uint32_t>& column : outcome.columns) column.resize(tried_lanes);
  outcome.rows.resize(tried_lanes * tried_row);
  return outcome;
}

TEST(MachineCode, GivesThePlainKernelsBitsOnRandomPrograms) {
  for (std::uint32_t seed = 0; seed < 150 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    Graph graph;
    add_random_program(graph, random, seed % 25 == 0 ? 20'000 : 5 + 4 * seed);
    simd::select_target("scalar");
    const Outcome expected = outcome_of(assemble(graph));
    test::on_each_machine(
        [&](test::Assemble assembled) { EXPECT_TRUE(outcome_of(assembled(graph)) == expected); });
  }
}

TEST(MachineCode, TakesAllOfAProgramsPlainArithmeticWhereTheTargetHasIt) {
  Graph graph;
  const Value x = graph.add(Op::input, 0, {});
  graph.add(Op::output, 1, {lesser(exp_of(x * x + 1.0F) / x, 3.0F)});
  test::on_each_target([&] {
    std::vector<Op> ops;
    for (const Instruction& instruction : test::with_machine_code(graph).instructions)
      ops.push_back(instruction.op);
    EXPECT_EQ(ops == (std::vector{Op::routine, Op::exp, Op::routine}),
              simd::selected_target().starts_with("avx"));
  });
}

}  // namespace

}  // namespace oddsmith::formula
