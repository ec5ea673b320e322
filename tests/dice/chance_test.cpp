#include "oddsmith/dice/chance.h"

#include <gtest/gtest.h>

#include <cmath>

namespace oddsmith::dice {
namespace {

constexpr double sixth = 1.0 / 6;

TEST(Chance, FewSevensAndManyDoublesAreNotIndependent) {
  const ChanceAnswer first =
      chance({200, {.chance = sixth, .at_most = 16}, {{.chance = sixth, .at_least = 46}}});
  EXPECT_NEAR(first.probability, 1.664017e-5, 1e-11);
  EXPECT_NEAR(first.first, 2.755032e-4, 1e-10);
  EXPECT_NEAR(
      chance({475, {.chance = sixth, .at_most = 39}, {{.chance = sixth, .at_least = 109}}}).probability,
      3.900359e-10, 1e-16);
}

TEST(Chance, OverlappingCountsMatchEveryWayToThrowFourTimes) {
  int ways = 0;
  for (int throws = 0; throws < 36 * 36 * 36 * 36; ++throws) {
    int eights = 0;
    int doubles = 0;
    for (int left = throws, i = 0; i < 4; ++i, left /= 36) {
      eights += left % 6 + left / 6 % 6 == 6;
      doubles += left % 6 == left / 6 % 6;
    }
    ways += eights >= 2 && doubles >= 1 && doubles <= 2;
  }
  EXPECT_NEAR(chance({4, {5.0 / 36, 2}, {{sixth, 1, 2}}, 1.0 / 36}).probability, ways / std::pow(36, 4),
              1e-14);
}

TEST(Chance, IndependentCountsMultiplyFarIntoTheTails) {
  const ChanceAnswer answer = chance({2000, {0.5, 1300}, {{0.2, 0, 200}}, 0.1});
  EXPECT_LT(answer.probability, 1e-70);
  EXPECT_NEAR(answer.probability / (answer.first * answer.second), 1, 1e-9);
}

TEST(Chance, RangesAndEdges) {
  EXPECT_NEAR(chance({10, {0.5, 4, 6}}).probability, 672.0 / 1024, 1e-15);
  EXPECT_NEAR(chance({100, {0.5, 1, 2}}).probability / std::ldexp(5050, -100), 1, 1e-12);
  EXPECT_NEAR(chance({10, {0.5, 10, 10}}).probability, 1.0 / 1024, 1e-17);
  EXPECT_NEAR(chance({10, {0.5, 0, 0}}).probability, 1.0 / 1024, 1e-17);
  EXPECT_EQ(chance({10, {0.5, 11}}).probability, 0);
  EXPECT_EQ(chance({3, {1, 3}, {{0, 0, 0}}}).probability, 1);
  EXPECT_THROW(chance({10, {0.7, 1}, {{0.7, 1}}}), std::invalid_argument);
  EXPECT_THROW(chance({max_trials + 1, {0.5, 1}}), std::invalid_argument);
}

}  // namespace
}  // namespace oddsmith::dice
