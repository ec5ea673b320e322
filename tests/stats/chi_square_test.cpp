#include "oddsmith/stats/chi_square.h"

#include <gtest/gtest.h>

#include <vector>

namespace oddsmith::stats {
namespace {

// Stephen P. Berry's counts of 17,548 throws of VASSAL's dice.
TEST(ChiSquare, SumsOfTwoDice) {
  const std::vector<std::uint64_t> counts = {525, 943, 1484, 1864, 2418, 2934, 2454, 1948, 1490, 1005, 483};
  std::vector<double> chances;
  for (int sum = 2; sum <= 12; ++sum) chances.push_back((6 - std::abs(sum - 7)) / 36.0);
  const ChiSquare test = chi_square(counts, chances);
  EXPECT_NEAR(test.statistic, 9.823798, 1e-6);
  EXPECT_EQ(test.df, 10);
  EXPECT_NEAR(test.p(), 0.456086, 1e-6);
}

TEST(ChiSquare, PoolsThinCellsWithTheirNeighbours) {
  const std::vector<std::uint64_t> counts = {3, 9, 6, 2};
  const std::vector<double> chances = {0.1, 0.4, 0.4, 0.1};
  const ChiSquare test = chi_square(counts, chances, 5);
  EXPECT_NEAR(test.statistic, 0.4 + 0.4, 1e-12);
  EXPECT_EQ(test.df, 1);
  EXPECT_EQ(chi_square(counts, chances, 15).p(), 1);
}

TEST(ChiSquare, AnImpossibleValueFails) {
  EXPECT_EQ(chi_square(std::vector<std::uint64_t>{1, 9, 9}, std::vector{0.0, 0.5, 0.5}, 5).p(), 0);
}

}  // namespace
}  // namespace oddsmith::stats
