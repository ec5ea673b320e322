#include "oddsmith/stats/serial_pairs.h"

#include <gtest/gtest.h>

#include <vector>

namespace oddsmith::stats {
namespace {

// Stephen P. Berry's counts of successive rolls of VASSAL's dice.
TEST(SerialPairs, GoodsDifferences) {
  const std::vector<std::uint64_t> pairs = {2402, 2378, 2432, 2309, 2347, 2351, 2334, 2334, 2325,
                                            2390, 2475, 2357, 2387, 2427, 2329, 2337, 2390, 2396,
                                            2306, 2343, 2347, 2295, 2302, 2388, 2361, 2381, 2404,
                                            2350, 2547, 2442, 2428, 2352, 2429, 2301, 2424, 2349};
  const SerialPairs test = serial_pairs(pairs, 6);
  EXPECT_NEAR(test.psi2, 43.040726, 1e-6);
  EXPECT_NEAR(test.first_difference.statistic, 33.864481, 1e-6);
  EXPECT_EQ(test.first_difference.df, 30);
  EXPECT_NEAR(test.first_difference.p(), 0.286283, 1e-6);
  EXPECT_NEAR(test.second_difference.statistic, 24.688235, 1e-6);
  EXPECT_EQ(test.second_difference.df, 25);
  EXPECT_NEAR(test.second_difference.p(), 0.479950, 1e-6);
}

TEST(SerialPairs, ALoadedCoinIsNotDependent) {
  const std::vector<std::uint64_t> pairs = {810, 90, 90, 10};
  EXPECT_NEAR(independence(pairs, 2).statistic, 0, 1e-12);
  EXPECT_LT(serial_pairs(pairs, 2).second_difference.p(), 1e-9);
}

TEST(Independence, IsTheTwoByTwoFormulaAndIgnoresEmptyColumns) {
  const ChiSquare test = independence(std::vector<std::uint64_t>{10, 0, 20, 30, 0, 15}, 3);
  EXPECT_NEAR(test.statistic, 75.0 * 450 * 450 / (30 * 45 * 40 * 35), 1e-12);
  EXPECT_EQ(test.df, 1);
}

}  // namespace
}  // namespace oddsmith::stats
