#include "oddsmith/formula/machine.h"

#include <numeric>

#include "oddsmith/formula/maths.h"
#include "oddsmith/random/philox.h"
#include "tests/formula/each_machine.h"

namespace oddsmith::formula {
namespace {

const std::vector<float> awkward = {0,      -0.0F, 1,     -1,    0.5F,     2,         -2.5F,       0.9999F,
                                    1e-40F, 3,     1e10F, 3e38F, infinity, -infinity, not_a_number};

bool same_bits(float a, float b) {
  return std::bit_cast<std::uint32_t>(a) == std::bit_cast<std::uint32_t>(b) ||
         (std::isnan(a) && std::isnan(b));
}

// Runs kind(a, b, c) for all awkward values within `bounds`. The operand at `fixed`, if any, is a constant.
void expect_scalar_bits(test::Assemble assemble, Kind kind, const Bounds& bounds, int fixed, float constant) {
  std::vector<float> values = awkward;
  std::erase_if(values, [&](float x) {
    return x < bounds.low || x > bounds.high || (std::isnan(x) && !bounds.maybe_nan);
  });
  const std::size_t n = values.size(), lanes = n * n * n;
  std::array<std::vector<std::uint32_t>, 4> columns;
  Bindings bindings;
  Graph graph;
  std::array<Value, 3> operands;
  for (int k = 0; k < 4; ++k) {
    for (std::size_t i = 0; i < lanes + padding; ++i) {
      columns[k].push_back(std::bit_cast<std::uint32_t>(k == fixed ? constant
                                                                   : values[(k == 0   ? i
                                                                             : k == 1 ? i / n
                                                                                      : i / n / n) %
                                                                            n]));
    }
    bindings.columns[k] = columns[k].data();
    if (k < 3) operands[k] = k == fixed ? Value(constant) : graph.add(Op::input, k, {}, bounds);
  }
  const Value result = apply(kind, operands[0], operands[1], operands[2]);
  graph.add(Op::output, 3, {result});
  Machine().run(assemble(graph), bindings, lanes);
  const Bounds promised = result.bounds();
  for (std::size_t i = 0; i < lanes; ++i) {
    const auto at = [&](int k) { return std::bit_cast<float>(columns[k][i]); };
    const float expected = apply(kind, at(0), at(1), at(2));
    const bool as_promised =
        std::isnan(expected) ? promised.maybe_nan : expected >= promised.low && expected <= promised.high;
    if (same_bits(at(3), expected) && as_promised) continue;
    FAIL() << "kind " << static_cast<int>(kind) << " of " << at(0) << ", " << at(1) << ", " << at(2)
           << " gave " << at(3) << " for " << expected;
  }
}

TEST(Machine, EveryFunctionGivesTheScalarBitsWithinItsBounds) {
  test::on_each_machine([](test::Assemble assemble) {
    for (int id = static_cast<int>(Kind::less); id <= static_cast<int>(Kind::crucial); ++id) {
      const auto kind = static_cast<Kind>(id);
      if (kind == Kind::if_else || kind == Kind::is) continue;
      for (const Bounds& bounds : {Bounds{}, Bounds::between(-1, 1), Bounds::between(0, infinity)}) {
        expect_scalar_bits(assemble, kind, bounds, -1, 0);
        for (const float constant : {0.0F, 0.5F, 1.0F, 2.0F}) {
          for (const int fixed : {0, 1, 2}) expect_scalar_bits(assemble, kind, bounds, fixed, constant);
        }
      }
    }
  });
}

// Bit k of `scalars` makes operand k one number for all lanes, which each kernel has a loop of its own for.
void expect_plain_arithmetic(test::Assemble assemble, Op op, unsigned operand_count, unsigned scalars,
                             float (*plain)(float, float, float, float)) {
  constexpr std::array<float, 5> values = {-2.5F, 0.1F, 0.75F, 3, 7};
  constexpr std::size_t lanes = 5 * 5 * 5 * 5;
  std::array<std::vector<std::uint32_t>, 5> columns;
  Bindings bindings;
  Graph graph;
  std::vector<Value> operands;
  for (std::size_t k = 0, stride = 1; k < columns.size(); ++k, stride *= 5) {
    const bool is_scalar = (scalars >> k & 1) != 0;
    for (std::size_t i = 0; i < lanes + padding; ++i)
      columns[k].push_back(std::bit_cast<std::uint32_t>(values[is_scalar ? k : i / stride % 5]));
    bindings.columns[k] = columns[k].data();
    if (k < operand_count) operands.push_back(is_scalar ? Value(values[k]) : graph.add(Op::input, k, {}));
  }
  const auto& x = operands;
  graph.add(Op::output, 4,
            {operand_count == 3 ? graph.add(op, 0, {x[0], x[1], x[2]})
                                : graph.add(op, 0, {x[0], x[1], x[2], x[3]})});
  Machine().run(assemble(graph), bindings, lanes);
  for (std::size_t i = 0; i < lanes; ++i) {
    const auto at = [&](int k) { return std::bit_cast<float>(columns[k][i]); };
    ASSERT_EQ(at(4), plain(at(0), at(1), at(2), at(3)))
        << "op " << static_cast<int>(op) << ", scalars " << scalars;
  }
}

TEST(Machine, EveryOperandCountsAsALaneOrAsAScalar) {
  using F = float;
  const std::tuple<Op, unsigned, F (*)(F, F, F, F)> cases[] = {
      {Op::multiply_add, 3, [](F a, F b, F c, F) { return a * b + c; }},
      {Op::two_products, 4, [](F a, F b, F c, F d) { return a * b + c * d; }},
      {Op::if_less, 4, [](F a, F b, F c, F d) { return a < b ? c : d; }},
      {Op::if_at_most, 4, [](F a, F b, F c, F d) { return a <= b ? c : d; }},
      {Op::if_equal, 4, [](F a, F b, F c, F d) { return a == b ? c : d; }},
      {Op::scaled, 3,
       [](F a, F b, F c, F) { return static_cast<F>(std::bit_cast<std::int32_t>(a)) * b + c; }},
      {Op::first_highest, 4, [](F a, F b, F c, F d) {
         const std::array all = {a, b, c, d};
         return static_cast<F>(std::ranges::max_element(all) - all.begin());
       }}};
  test::on_each_machine([&](test::Assemble assemble) {
    for (const auto& [op, operand_count, plain] : cases) {
      for (unsigned scalars = 0; scalars < 1U << operand_count; ++scalars)
        expect_plain_arithmetic(assemble, op, operand_count, scalars, plain);
    }
  });
}

TEST(Machine, LoadsAnyPlacesOfARow) {
  constexpr std::uint32_t lanes = 37, row_size = 41;
  std::vector<float> memory((lanes + padding) * row_size);  // the spare lanes read rows too
  std::iota(memory.begin(), memory.end(), 0.0F);
  using Places = std::array<std::uint32_t, 4>;
  test::on_each_machine([&](test::Assemble assemble) {
    for (const Places& places : {Places{0, 1, 2, 3}, Places{7, 5, 6, 9}, Places{3, 18, 4, 11},
                                 Places{3, 19, 40, 20}, Places{40, 25, 38, 2}}) {
      Graph graph;
      const Value row = graph.add(Op::row, row_size, {graph.add(Op::position, 0, {})});
      std::array<std::vector<std::uint32_t>, 4> columns;
      Bindings bindings{.memory = memory.data()};
      for (std::uint32_t k = 0; k < 4; ++k) {
        columns[k].resize(lanes + padding);
        bindings.columns[k] = columns[k].data();
        graph.add(Op::output_whole, k, {graph.add(Op::load, places[k], {row})});
      }
      Machine().run(assemble(graph), bindings, lanes);
      for (std::uint32_t i = 0; i < 4 * lanes; ++i)
        ASSERT_EQ(columns[i % 4][i / 4], i / 4 * row_size + places[i % 4]);
    }
  });
}

TEST(Machine, DrawsStoresAndSearchesWithEachOperandInItsPlace) {
  constexpr std::uint32_t lanes = 37, row_size = 32, mask = 0x3;
  test::on_each_machine([&](test::Assemble assemble) {
    std::vector<float> memory((lanes + padding) * row_size);
    std::vector<std::uint32_t> matches(lanes + padding);
    const Bindings bindings = {.seed = 9, .columns = {matches.data()}, .memory = memory.data()};
    Graph draw, search;
    const Value lane = draw.add(Op::position, 0, {});
    const Value four = draw.add(Op::philox, 0, {lane, Value::of_word(5), Value::of_word(7)});
    const auto part = [&](std::uint32_t i) { return draw.add(Op::part, i, {four}); };
    draw.add(Op::store_four, 0, {draw.add(Op::row, row_size, {lane}), part(0), part(1), part(2), part(3)});
    Machine().run(assemble(draw), bindings, lanes);
    const Value row = search.add(Op::row, row_size, {search.add(Op::position, 0, {})});
    search.add(Op::output_whole, 0,
               {search.add(Op::count_matches, 0, {row, Value::of_word(1), Value::of_word(mask), 4.0F})});
    Machine().run(assemble(search), bindings, lanes);

    for (std::uint32_t i = 0; i < lanes; ++i) {
      const PhiloxWords words = philox({i, 0, 5, 7}, philox_key(9));
      for (std::uint32_t k = 0; k < 4; ++k)
        ASSERT_EQ(std::bit_cast<std::uint32_t>(memory[i * row_size + k]), words[k]);
      ASSERT_EQ(matches[i],
                std::ranges::count_if(words, [&](std::uint32_t word) { return (word & mask) == 1; }));
    }
  });
}

TEST(Machine, AProgramHoldsOnlyWhatItsEffectsNeed) {
  Graph graph;
  const Value x = graph.add(Op::input, 0, {}, Bounds::between(-1, 1));
  exp_of(x);
  graph.add(Op::output, 1, {or_else(clamped(0.9F * x + 0.05F, -1.0F, 1.0F), x)});
  std::vector<Op> ops;
  for (const Instruction& instruction : assemble(graph).instructions) ops.push_back(instruction.op);
  EXPECT_EQ(ops, (std::vector{Op::input, Op::multiply_add, Op::output}));
}

}  // namespace
}  // namespace oddsmith::formula
