#include "oddsmith/stats/exact_distribution.h"

#include <gtest/gtest.h>

#include <cmath>

namespace oddsmith::stats {
namespace {

ExactDistribution fair_die(int sides) {
  std::vector<Mass> faces;
  for (int face = sides; face > 0; --face) faces.push_back({static_cast<double>(face), 1.0 / sides});
  return ExactDistribution(faces);
}

TEST(ExactDistribution, HasTheMomentsOfADie) {
  EXPECT_NEAR(fair_die(20).mean(), 10.5, 1e-13);
  EXPECT_NEAR(fair_die(20).deviation(), std::sqrt(399.0 / 12), 1e-13);
  EXPECT_EQ(ExactDistribution({{-1, 0.7}, {7.0 / 3, 0.1}, {7.0 / 3, 0.2}}).mean(), 0);
  EXPECT_TRUE(std::isnan(ExactDistribution().mean()));
}

TEST(ExactDistribution, AQuantileThatIsMetExactlyIsNotMissedByRounding) {
  for (const int sides : {100, 300, 700, 4900}) {
    const ExactDistribution die = fair_die(sides);
    for (int percent = 1; percent < 100; ++percent)
      ASSERT_EQ(die.quantile(percent / 100.0), percent * sides / 100) << sides;
  }
  EXPECT_EQ(ExactDistribution({{0, 0.5 - 1e-10}, {1, 0.5 + 1e-10}}).quantile(0.5), 1);
}

TEST(ExactDistribution, AHistogramIsNotStretchedByAFreakValue) {
  std::vector<Mass> masses = fair_die(100).masses();
  masses.push_back({1e9, 1e-12});
  const std::vector<ExactDistribution::Bin> bins = ExactDistribution(masses).histogram();
  ASSERT_EQ(bins.size(), 26U);
  EXPECT_EQ(bins[1].low, 4);
  EXPECT_NEAR(bins[1].chance, 0.04, 1e-12);
}

TEST(ExactDistribution, TrimmingKeepsARareValueThatMovesTheMean) {
  ExactDistribution prizes({{0, 0.5}, {1, 0.5}, {2, 1e-30}, {1e30, 1e-30}});
  prizes.trim();
  EXPECT_EQ(prizes.masses().size(), 3U);
  EXPECT_NEAR(prizes.mean(), 1.5, 1e-13);
}

}  // namespace
}  // namespace oddsmith::stats
