#include "oddsmith/stats/tails.h"

#include <gtest/gtest.h>

#include <cmath>

namespace oddsmith::stats {
namespace {

TEST(Tails, BinomialCountsOfSevensAndDoubles) {
  EXPECT_NEAR(binomial_at_most(16, 200, 1.0 / 6), 2.755032e-4, 1e-10);
  EXPECT_NEAR(binomial_at_least(46, 199, 1.0 / 6), 0.01173799, 1e-8);
  EXPECT_NEAR(binomial_at_most(39, 475, 1.0 / 6), 5.799685e-8, 1e-14);
  EXPECT_NEAR(binomial_at_least(109, 475, 1.0 / 6), 2.593733e-4, 1e-10);
  EXPECT_NEAR(binomial_at_least(110, 475, 1.0 / 6), 1.691071e-4, 1e-10);
}

TEST(Tails, BinomialEdges) {
  EXPECT_NEAR(binomial_at_least(1000, 1000, 0.5) / std::ldexp(1, -1000), 1, 1e-12);
  EXPECT_EQ(binomial_at_least(11, 10, 0.5), 0);
  EXPECT_EQ(binomial_at_least(1, 10, 0), 0);
  EXPECT_EQ(binomial_at_most(9, 10, 1), 0);
  EXPECT_EQ(binomial_at_most(0, 0, 0.5), 1);
  EXPECT_THROW(binomial_at_most(1, 2, NAN), std::invalid_argument);
}

TEST(Tails, ChiSquareHasItsClosedFormAndItsCriticalValues) {
  EXPECT_NEAR(chi_square_at_least(1000, 2) / std::exp(-500), 1, 1e-12);
  EXPECT_NEAR(chi_square_at_least(49.80, 35), 0.05, 1e-4);
  EXPECT_NEAR(chi_square_at_least(57.34, 35), 0.01, 1e-5);
  EXPECT_NEAR(chi_square_at_least(66.62, 35), 0.001, 1e-6);
  EXPECT_EQ(chi_square_at_most(1e-12, 65535), 0);
  EXPECT_EQ(chi_square_at_least(1e12, 65535), 0);
  EXPECT_EQ(chi_square_at_least(INFINITY, 3), 0);
}

TEST(Tails, PoissonNormalAndBestOf) {
  EXPECT_NEAR(poisson_at_most(2, 3), 8.5 * std::exp(-3), 1e-15);
  EXPECT_NEAR(poisson_at_least(3, 3), 1 - 8.5 * std::exp(-3), 1e-15);
  EXPECT_EQ(poisson_at_least(100000, 4), 0);
  EXPECT_NEAR(normal_at_least(1.959963984540054), 0.025, 1e-15);
  EXPECT_NEAR(normal_deviate(0.025), 1.959963984540054, 1e-14);
  EXPECT_NEAR(best_of(0.5, 3), 0.875, 1e-15);
  EXPECT_NEAR(best_of(1e-30, 7), 7e-30, 1e-43);
}

}  // namespace
}  // namespace oddsmith::stats
