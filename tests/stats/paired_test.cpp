#include "oddsmith/stats/paired.h"

#include <gtest/gtest.h>

#include <cmath>
#include <random>

#include "oddsmith/stats/tails.h"

namespace oddsmith::stats {
namespace {

// Summed over every likely result.
double paired_coverage(std::uint64_t total, double gain, double loss) {
  double covered = 0;
  for (std::uint64_t gained = 0; gained <= std::min<std::uint64_t>(total, 200); ++gained) {
    for (std::uint64_t lost = 0; lost <= std::min<std::uint64_t>(total - gained, 200); ++lost) {
      const auto [low, high] = share_change(gained, lost, total).interval();
      if (low <= gain - loss && gain - loss <= high)
        covered +=
            binomial_exactly(gained, total, gain) * binomial_exactly(lost, total - gained, loss / (1 - gain));
    }
  }
  return covered;
}

TEST(Paired, AShareIsCoveredHoweverFewSamplesDiffer) {
  for (const double gain : {1e-5, 2e-4, 1e-3, 3e-3, 0.01, 0.1}) {
    for (const double loss : {1e-9, 1e-3, 0.01, 0.1})
      EXPECT_GE(paired_coverage(1000, gain, loss), 0.945) << gain << " " << loss;
  }
  EXPECT_LE(paired_coverage(1000, 0.1, 0.1), 0.97);
}

struct Pairs {
  Summary before, after;
  PairedValues values;

  void add(double x, double y) {
    before.add(x);
    after.add(y);
    values.add(x, y);
  }
  Estimate change() const { return values.change(before, {0, 20}, after, {0, 20}); }
};

TEST(Paired, AMeansVarianceIsThatOfTheDifferences) {
  Pairs pairs;
  for (const auto& [x, y] : {std::pair(1, 1), {5, 9}, {7, 7}, {3, 1}}) pairs.add(x, y);
  EXPECT_DOUBLE_EQ(pairs.change().value, 0.5);
  EXPECT_NEAR(pairs.change().variance, (16 + 4) / 4.0 - 0.25, 1e-12);
}

TEST(Paired, ValuesThatAreNotFiniteLeaveTheChangeOfTheMeansAndItsErrorRight) {
  constexpr int trials = 2000, size = 1000;
  const double nan = std::numeric_limits<double>::quiet_NaN();
  std::mt19937 words(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp,bugprone-random-generator-seed)
  Summary changes, variances;
  int covered = 0;
  for (int trial = 0; trial < trials; ++trial) {
    Pairs pairs;
    // Before, 0 to 7 are finite and have a mean of 3.5. After, 4 to 9 are, and their doubles have one of 13.
    for (int i = 0; i < size; ++i) {
      const auto digit = static_cast<double>(words() % 10);
      pairs.add(digit < 8 ? digit : nan, digit >= 4 ? 2 * digit : nan);
    }
    const Estimate change = pairs.change();
    changes.add(change.value);
    variances.add(change.variance / size);
    covered += change.interval().low <= 9.5 && 9.5 <= change.interval().high ? 1 : 0;
  }
  EXPECT_NEAR(changes.mean(), 9.5, 0.015);
  EXPECT_NEAR(std::sqrt(variances.mean()) / changes.deviation(), 1, 0.05);
  EXPECT_GE(covered, 0.95 * trials);
}

}  // namespace
}  // namespace oddsmith::stats
