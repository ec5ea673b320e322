#include "oddsmith/table/start.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <map>

#include "oddsmith/table/board.h"

namespace oddsmith::table {
namespace {

// Each bound is five standard deviations, so a fair start fails about once in 10,000 seeds.
TEST(Start, WarmsFiveToSixtyCellsWithNoneFavoured) {
  constexpr int starts = 28'000;
  std::map<std::ptrdiff_t, int> counts;
  std::vector<int> warmed_times(150);
  for (int start = 0; start < starts; ++start) {
    StartRandom random(1, start);
    const Board board = random_start(random, start_cells_for({}, {}), {});
    ++counts[std::ranges::count(board.heats, start_heat)];
    for (std::size_t cell = 0; cell < 150; ++cell) warmed_times[cell] += board.heats[cell] / start_heat;
  }
  EXPECT_EQ(counts.begin()->first, 5);
  EXPECT_EQ(counts.rbegin()->first, 60);
  for (const auto& [cells, count] : counts) EXPECT_NEAR(count, starts / 56.0, 111) << cells;
  for (const int times : warmed_times) EXPECT_NEAR(times, starts * 32.5 / 150, 345);
}

// The words come from a separate sfc32 in Python. Flashed tables depend on them.
TEST(Start, KeepsItsStream) {
  StartRandom random(0x0123456789ABCDEF, 0x0000000500000007);
  EXPECT_EQ(random.next(), 2354057356U);
  EXPECT_EQ(random.next(), 149850301U);
}

TEST(Start, RefusesARangeThatTheBoardCannotHold) {
  EXPECT_THAT(start_cells_for({1, 1}, {}), testing::FieldsAre(1, 1));
  EXPECT_THROW(start_cells_for({}, StartCells{1, 151}), std::invalid_argument);
  EXPECT_THROW(start_cells_for({}, StartCells{0, 5}), std::invalid_argument);
  EXPECT_THROW(start_cells_for({}, StartCells{6, 5}), std::invalid_argument);
}

}  // namespace
}  // namespace oddsmith::table
