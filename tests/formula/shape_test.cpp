#include <gmock/gmock.h>

#include <numeric>

#include "oddsmith/formula/operations.h"
#include "oddsmith/formula/shape.h"
#include "tests/formula/each_machine.h"

namespace oddsmith::formula {
namespace {

constexpr std::uint32_t member_column = 0, result_column = 1, places_in_row = 8;

// Outputs row[place] * factor + 1.
std::pair<Shape, Numbers> scaling(std::uint32_t place, float factor) {
  Graph graph;
  const Value row = graph.add(Op::row, places_in_row, {graph.add(Op::position, 0, {})});
  const Value loaded = graph.add(Op::load, place, {row});
  if (place == 0) exp_of(loaded);
  graph.add(Op::output, result_column, {loaded * factor + 1.0F});
  return shape_of(graph);
}

TEST(Shape, IgnoresNumbersPlacesAndWhatNoEffectNeeds) {
  EXPECT_TRUE(scaling(0, 2).first == scaling(5, -3).first);
  EXPECT_NE(scaling(0, 2).second, scaling(5, -3).second);
  EXPECT_FALSE(scaling(0, 2).first == scaling(0, 1).first);
}

TEST(Shape, EachLaneHasItsOwnMembersNumbers) {
  constexpr std::uint32_t lanes = 50;
  constexpr std::array<std::pair<std::uint32_t, float>, 3> members = {{{0, 2}, {7, -3}, {4, 2}}};
  const std::array numbers = {scaling(0, 2).second, scaling(7, -3).second, scaling(4, 2).second};
  std::vector<float> rows((lanes + 2 * padding) * places_in_row);
  std::iota(rows.begin(), rows.end(), 0.0F);
  std::vector<std::uint32_t> which(lanes + padding), results(which.size());
  for (std::uint32_t lane = 0; lane < lanes; ++lane) which[lane] = lane * lane / 3 % 3;
  test::on_each_target([&] {
    const auto code = native::MachineCode::for_selected_target();
    const Program program = assemble(scaling(0, 2).first, numbers, member_column, code);
    if (code) code->seal();
    Machine().run(program, {.columns = {which.data(), results.data()}, .memory = rows.data()}, lanes);
    for (std::uint32_t lane = 0; lane < lanes; ++lane) {
      const auto [place, factor] = members[which[lane]];
      ASSERT_EQ(std::bit_cast<float>(results[lane]),
                static_cast<float>(lane * places_in_row + place) * factor + 1);
    }
  });
}

}  // namespace

}  // namespace oddsmith::formula
