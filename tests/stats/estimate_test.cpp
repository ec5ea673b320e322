#include "oddsmith/stats/estimate.h"

#include <gtest/gtest.h>

#include "oddsmith/stats/summary.h"
#include "oddsmith/stats/tails.h"

namespace oddsmith::stats {
namespace {

TEST(Estimate, OfAShareHasWilsonsInterval) {
  for (const std::uint64_t count : {0, 1, 7, 500, 999, 1000}) {
    const Interval interval = Estimate::of_share(count, 1000).interval();
    EXPECT_NEAR(interval.low, share_interval(count, 1000).low, 1e-14);
    EXPECT_NEAR(interval.high, share_interval(count, 1000).high, 1e-14);
  }
}

// The count of jackpots is binomial, so the coverage is a sum and needs no simulation.
TEST(Estimate, CoversAMeanThatJackpotsOrLossesCarry) {
  constexpr std::uint64_t samples = 5000;
  for (const float rare : {1e6F, -1e6F}) {
    std::vector<Interval> by_count;
    for (std::uint64_t count = 0; count < 80; ++count) {
      Summary summary;
      for (std::uint64_t i = 0; i < samples; ++i) summary.add(i < count ? rare : 10);
      by_count.push_back(summary.mean_interval({std::min(rare, 10.0F), std::max(rare, 10.0F)}));
    }
    for (int step = 0; step < 170; ++step) {
      const double chance = 0.01 * std::pow(1.05, step) / samples, truth = 10 + chance * (rare - 10);
      double covered = 0;
      for (std::uint64_t count = 0; count < by_count.size(); ++count) {
        if (by_count[count].low <= truth && truth <= by_count[count].high)
          covered += binomial_exactly(count, samples, chance);
      }
      EXPECT_GE(covered, 0.95) << chance * samples << " are expected";
    }
  }
}

TEST(Estimate, OfEqualValuesIsAsSureAsTheirLimits) {
  Summary summary;
  for (int i = 0; i < 100; ++i) summary.add(3);
  EXPECT_EQ(summary.mean_interval({3, 3}).high, 3);
  EXPECT_EQ(summary.mean_interval({3, any_number.high}).low, 3);
  EXPECT_EQ(summary.mean_interval({3, any_number.high}).high, any_number.high);
}

}  // namespace
}  // namespace oddsmith::stats
