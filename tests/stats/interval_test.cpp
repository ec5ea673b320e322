#include "oddsmith/stats/interval.h"

#include <gtest/gtest.h>

namespace oddsmith::stats {
namespace {

// Wilson's bounds are the two shares at which the observed count is exactly 1.96 deviations away.
TEST(ShareInterval, BoundsSolveTheScoreEquation) {
  const Interval interval = share_interval(81, 263);
  const auto score = [](double p) { return (81 - 263 * p) / std::sqrt(263 * p * (1 - p)); };
  EXPECT_NEAR(score(interval.low), 1.959964, 1e-6);
  EXPECT_NEAR(score(interval.high), -1.959964, 1e-6);
}

TEST(ShareInterval, HasAWidthAtZero) {
  EXPECT_EQ(share_interval(0, 20).low, 0);
  EXPECT_NEAR(share_interval(0, 20).high, 3.841459 / 23.841459, 1e-7);
  EXPECT_EQ(share_interval(20, 20).high, 1);
}

}  // namespace
}  // namespace oddsmith::stats
