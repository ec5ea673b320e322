#include "oddsmith/dice/dice.h"

#include <gtest/gtest.h>

#include <cmath>

#include "oddsmith/dice/evidence.h"

namespace oddsmith::dice {
namespace {

TEST(ParseDice, GivesTheChancesOfEachTotal) {
  const Dice fate = parse_dice("4df");
  EXPECT_EQ(fate.name, "4dF");
  EXPECT_EQ(fate.lowest_total, -4);
  EXPECT_NEAR(fate.chances.at(4), 19.0 / 81, 1e-15);
  EXPECT_EQ(parse_dice("2D6+3").highest_total(), 15);
  EXPECT_EQ(parse_dice("d10-1").lowest_face, 0);
  EXPECT_NEAR(moments(Chances(parse_dice("4d6kh3").chances)).mean + 3, 15869.0 / 1296, 1e-12);
  EXPECT_NEAR(parse_dice("12d6>=5").chances.at(0), std::pow(2.0 / 3, 12), 1e-15);
}

TEST(ParseDice, RefusesWhatCannotBeAudited) {
  for (const char* text : {"", "6", "d1", "two", "d20000", "3d6>=7", "3d6>=", "4d6kh3>=5"}) {
    EXPECT_THROW(parse_dice(text), std::invalid_argument) << text;
  }
}

}  // namespace
}  // namespace oddsmith::dice
