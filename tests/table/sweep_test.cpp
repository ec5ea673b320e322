#include "oddsmith/table/sweep.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <bit>

#include "oddsmith/table/reference.h"
#include "tests/support/each_target.h"

namespace oddsmith::table {
namespace {

void add_one_by_one(const SweepRequest& request, Rule rule, std::uint64_t start, RuleTally& tally) {
  StartRandom random(request.seed, start);
  Board board = random_start(random, start_cells_for(request.size, request.start_cells), request.size);
  ReferenceStepper reference(request.size, rule);
  Board snapshot = board;
  std::uint64_t taken = 0;
  for (std::uint64_t generation = 1; generation <= request.generations; ++generation) {
    if (!reference.step(board))
      return tally.add(start, board == Board(board.size) ? Fate::dies : Fate::freezes, generation);
    if (board == snapshot) {
      tally.longest_cycle = std::max(tally.longest_cycle, generation - taken);
      return tally.add(start, Fate::cycles, generation);
    }
    if (generation >= first_snapshot && std::has_single_bit(generation)) {
      snapshot = board;
      taken = generation;
    }
  }
  tally.add(start, Fate::lives, request.generations);
}

SweepRequest mixed_fates(std::uint64_t generations) {
  return {{6, 5}, rule_grid({1, 3, 4}, {1, 64}, {128, 250}), std::nullopt, 7, generations};
}

TEST(Sweep, LanesEqualBoardsRunOneByOne) {
  RuleTally all;
  for (const std::uint64_t generations : {1, 64, 1000}) {
    const SweepRequest request = mixed_fates(generations);
    SweepResult expected{150, std::vector<RuleTally>(request.rules.size())};
    for (std::size_t rule = 0; rule < request.rules.size(); ++rule) {
      for (std::uint64_t start = 10; start < 160; ++start)
        add_one_by_one(request, request.rules[rule], start, expected.tallies[rule]);
      all.merge(expected.tallies[rule]);
    }
    test::on_each_target([&] { EXPECT_EQ(sweep(request, {10, 160}), expected) << generations; });
  }
  for (const FateTally& fate : all.fates) EXPECT_GT(fate.count, 0U);
}

TEST(Sweep, ShardsMergeExactlyInAnyOrder) {
  const SweepRequest request = mixed_fates(300);
  SweepResult merged;
  for (const parallel::Range shard : {parallel::Range{701, 1300}, {0, 1}, {1, 1}, {1, 701}}) {
    merged.merge(sweep(request, shard, {.jobs = 1}));
  }
  EXPECT_EQ(merged, sweep(request, {0, 1300}));
}

TEST(Sweep, ACancelledSweepIsASmallerOne) {
  const SweepRequest request = mixed_fates(100);
  std::atomic<bool> cancel = false;
  const auto halfway = [&](std::uint64_t claimed, std::uint64_t total) { cancel = claimed >= total / 2; };
  const SweepResult part = sweep(request, {0, 2500}, {.jobs = 1, .cancel = &cancel, .progress = halfway});
  EXPECT_THAT(part.starts, testing::AllOf(testing::Gt(0U), testing::Lt(2500U)));
  EXPECT_EQ(part, sweep(request, {0, part.starts}));
}

// A separate implementation lost 58.6, 19.9, 5.9 and 0% of 1,000 starts. The bounds are four standard errors
// of the difference.
TEST(Sweep, RanksTheShiftsAsMeasuredElsewhere) {
  const SweepResult result = sweep({{}, rule_grid({1, 2, 3, 4}, {1}, {250}), StartCells{1, 150}}, {0, 1000});
  const auto lost = [&](std::size_t rule) {
    return result.tallies[rule][Fate::dies].count + result.tallies[rule][Fate::freezes].count;
  };
  EXPECT_NEAR(lost(0), 586, 88);
  EXPECT_NEAR(lost(1), 199, 71);
  EXPECT_NEAR(lost(2), 59, 42);
  EXPECT_NEAR(lost(3), 0, 5);
  EXPECT_THAT(ranking(result), testing::ElementsAre(3, 2, 1, 0));
}

}  // namespace
}  // namespace oddsmith::table
