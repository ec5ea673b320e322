#include "oddsmith/table/rule.h"

#include <gmock/gmock.h>

#include <cmath>
#include <set>

#include "oddsmith/table/reference.h"

namespace oddsmith::table {
namespace {

TEST(Rule, GainsASixteenthOfTheHotNeighbours) {
  EXPECT_EQ(next_heat({}, 10, {64, 64, 15, 0, 0, 0}), 18);
  EXPECT_EQ(next_heat({.hot = 64}, 10, {64, 63, 63, 0, 0, 0}), 14);
  EXPECT_EQ(next_heat({}, 249, {249, 249, 249, 249, 249, 249}), 255);
}

TEST(Rule, AnExplosionClearsSevenCellsAndDoesNotSpread) {
  Board board({5, 3});
  board.heats = {16, 16, 16, 16, 16, 16, 249, 250, 16, 16, 16, 16, 16, 16, 16};
  EXPECT_TRUE(ReferenceStepper(board.size, {}).step(board));
  EXPECT_THAT(board.heats, testing::ElementsAre(18, 34, 0, 0, 19, 35, 0, 0, 0, 19, 18, 34, 0, 0, 19));
}

TEST(Rule, NeighboursAreTheCellsOneWidthAway) {
  constexpr int width = 5;
  constexpr int cells = width * 4;
  const auto x_of = [](int cell) { return cell % width + cell / width % 2 * 0.5; };
  for (int cell = 0; cell < cells; ++cell) {
    std::set<std::uint32_t> listed;
    for (std::uint8_t side = 0; side < neighbour_count; ++side)
      listed.insert(neighbour_of(width, 4, cell, side));
    listed.erase(cells);
    std::set<std::uint32_t> near;
    for (int other = 0; other < cells; ++other) {
      const int rows_apart = cell / width - other / width;
      if (std::abs(std::hypot(x_of(cell) - x_of(other), rows_apart * std::sqrt(0.75)) - 1) < 1e-9)
        near.insert(other);
    }
    EXPECT_EQ(listed, near) << cell;
  }
}

TEST(Fade, StaysNearTheStraightLineAndEndsOnTheNewHeat) {
  for (int before = 0; before < 256; before += 3) {
    for (int after = 0; after < 256; after += 5) {
      for (int phase = 1; phase < 30; ++phase) {
        ASSERT_NEAR(faded(before, after, fade_weight(phase, 30)), before + (after - before) * phase / 30.0,
                    2);
      }
      ASSERT_EQ(faded(before, after, fade_weight(30, 30)), after);
    }
  }
}

TEST(Ramp, RunsFromDarkThroughCoolToRedWithoutAJump) {
  EXPECT_THAT(ramp(0), testing::FieldsAre(0, 0));
  EXPECT_THAT(ramp(64), testing::FieldsAre(0, 32));
  EXPECT_THAT(ramp(125), testing::FieldsAre(0, 88));
  EXPECT_THAT(ramp(175), testing::FieldsAre(110, 38));
  EXPECT_THAT(ramp(255), testing::FieldsAre(255, 0));
  for (int heat = 1; heat < 256; ++heat) {
    EXPECT_NEAR(ramp(heat).cool, ramp(heat - 1).cool, 1);
    EXPECT_NEAR(ramp(heat).red, ramp(heat - 1).red, 3);
    EXPECT_LE(ramp(heat).red + ramp(heat).cool, 255);
  }
}

TEST(Knob, TurnsCoolLightFromBlueToGreen) {
  EXPECT_THAT(lit({200, 80}, gains(0, full_brightness)), testing::FieldsAre(200, 0, 80));
  EXPECT_THAT(lit({200, 80}, gains(128, full_brightness)), testing::FieldsAre(200, 40, 40));
  EXPECT_THAT(lit({200, 80}, gains(255, full_brightness)), testing::FieldsAre(200, 80, 0));
}

TEST(CurrentLimit, HoldsForEveryHeatAndKnobAndWastesLittle) {
  constexpr int cells = 150;
  for (const int budget : {0, 500, 5000, 23'587}) {
    for (int heat = 0; heat < 256; ++heat) {
      const Shade shade = ramp(heat);
      const int load = cells * (shade.red + shade.cool);
      for (int knob = 0; knob < 256; ++knob) {
        const Rgb colour = lit(shade, gains(knob, limited_brightness(load, budget)));
        const int drawn = cells * (colour.red + colour.green + colour.blue);
        ASSERT_LE(drawn, budget);
        ASSERT_GE(drawn, std::min(load, budget) - 4 * cells);
      }
    }
  }
}

}  // namespace
}  // namespace oddsmith::table
