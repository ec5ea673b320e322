#include "oddsmith/table/stepper.h"

#include <gtest/gtest.h>

#include <algorithm>

#include "oddsmith/table/reference.h"
#include "oddsmith/table/run.h"
#include "tests/support/each_target.h"

namespace oddsmith::table {
namespace {

Board noise_board(Size size, std::uint32_t least, std::uint32_t most, std::uint64_t seed) {
  StartRandom random(seed, 0);
  Board board(size);
  for (std::uint8_t& heat : board.heats) heat = least + random.below(most - least + 1);
  return board;
}

// Compares after every `stride` generations, on every target.
void expect_reference_steps(Board board, Rule rule, int strides, int stride = 1, unsigned jobs = 1) {
  std::vector<Board> expected = {board};
  std::vector<std::uint64_t> changes(strides);
  ReferenceStepper reference(board.size, rule);
  for (std::uint64_t& count : changes) {
    for (int i = 0; i < stride; ++i) count += reference.step(board) ? 1 : 0;
    expected.push_back(board);
  }
  test::on_each_target([&] {
    Stepper stepper(board.size, rule, jobs);
    stepper.load(expected[0]);
    for (int i = 0; i < strides; ++i) {
      ASSERT_EQ(stepper.advance(stride), changes[i]);
      ASSERT_TRUE(stepper.board() == expected[i + 1])
          << board.size.width << " x " << board.size.height << ", shift " << +rule.shift << ", stride " << i;
    }
  });
}

TEST(Stepper, EqualsTheReferenceForAThousandGenerationsAtAnyWidth) {
  for (const Size size : {Size{15, 10},
                          {1, 1},
                          {1, 9},
                          {9, 1},
                          {2, 2},
                          {16, 3},
                          {33, 17},
                          {63, 4},
                          {64, 5},
                          {65, 18},
                          {131, 7}}) {
    expect_reference_steps(noise_board(size, 0, 100, 1), {}, 1000);
  }
}

TEST(Stepper, EqualsTheReferenceForEveryShiftAndExtremeThresholds) {
  for (std::uint8_t shift = 0; shift <= max_shift; ++shift) {
    for (const std::uint8_t hot : {0, 1, 2, 127, 128, 255}) {
      for (const std::uint8_t explode : {1, 128, 129, 255}) {
        for (const auto& [least, most] : {std::pair{0, 255}, {0, 60}, {0, 160}, {200, 254}}) {
          expect_reference_steps(noise_board({70, 9}, least, most, shift), {explode, hot, shift}, 3);
        }
      }
    }
  }
}

TEST(Stepper, BandsJoinUpOnAnyNumberOfCores) {
  for (const unsigned jobs : {1, 2}) {
    expect_reference_steps(noise_board({515, 701}, 0, 200, 2), {}, 1, 47, jobs);
    expect_reference_steps(noise_board({5003, 131}, 0, 200, 3), {}, 1, 19, jobs);
  }
}

TEST(Stepper, BandsFindTheGenerationAtWhichTheBoardFroze) {
  Board board({600, 200});
  board.row(190)[7] = 100;  // warms its neighbours by one a generation, until they are hot too
  board.row(3)[500] = 255;
  expect_reference_steps(board, {.explode = 101, .hot = 90, .shift = 6}, 1, 120, 2);
}

TEST(Run, ReseedsInPlaceOfAGenerationThatWouldRepeat) {
  Board last_spark({4, 4});
  last_spark.heats[5] = 255;
  table::Run run({.size = {}, .rule = {}, .start_cells = StartCells{3, 3}, .from = last_spark});
  run.advance(1);
  EXPECT_EQ(run.result().state, State::dead);
  EXPECT_EQ(run.reseeds(), 0U);
  run.advance(1);
  EXPECT_EQ(run.reseeds(), 1U);
  EXPECT_EQ(std::ranges::count(run.board().heats, start_heat), 3);
}

TEST(Run, GivesOneResultHoweverItIsDivided) {
  RunRequest request;
  request.rule = {.explode = 128, .hot = 64};
  table::Run whole(request);
  table::Run stepwise(request);
  whole.advance(3000);
  for (int i = 0; i < 3000; ++i) stepwise.advance(1);
  EXPECT_GT(whole.reseeds(), 1U);
  EXPECT_EQ(whole.reseeds(), stepwise.reseeds());
  EXPECT_EQ(whole.board(), stepwise.board());
}

}  // namespace
}  // namespace oddsmith::table
