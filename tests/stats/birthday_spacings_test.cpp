#include "oddsmith/stats/birthday_spacings.h"

#include <gtest/gtest.h>

#include <cmath>
#include <random>
#include <set>
#include <vector>

#include "oddsmith/stats/chi_square.h"
#include "oddsmith/stats/tails.h"

namespace oddsmith::stats {
namespace {

// Of 0, 1, ..., cells - 2 and, last, of any more.
std::vector<double> poisson_chances(double mean, std::size_t cells) {
  std::vector<double> chances(cells);
  for (std::size_t k = 0; k < cells; ++k) {
    const auto count = static_cast<double>(k);
    chances[k] = k + 1 < cells ? std::exp(count * std::log(mean) - mean - log_factorial(count))
                               : poisson_at_least(k, mean);
  }
  return chances;
}

TEST(BirthdaySpacings, CountsGapsThatRepeatRoundTheYear) {
  std::vector<std::uint64_t> birthdays = {90, 10, 30, 35, 55};  // gaps 20, 5, 20, 35 and, round the year, 20
  EXPECT_EQ(repeated_spacings(birthdays, 100), 2);
}

TEST(BirthdaySpacings, CountsAsOrderedSetsDoWhetherDaysAreSpreadOrCrowded) {
  std::mt19937_64 generator(1);
  for (const std::uint64_t days : {1ULL, 7ULL, 1000ULL, 279936ULL, ~0ULL}) {
    for (const std::size_t size : {1, 2, 130, 3000}) {
      std::vector<std::uint64_t> birthdays(size);
      for (std::uint64_t& day : birthdays) day = generator() % days;
      const std::multiset<std::uint64_t> in_order(birthdays.begin(), birthdays.end());
      std::set<std::uint64_t> gaps;
      std::uint64_t before = *in_order.rbegin() - days;
      for (const std::uint64_t day : in_order) {
        gaps.insert(day - before);
        before = day;
      }
      EXPECT_EQ(repeated_spacings(birthdays, days), size - gaps.size()) << size << " in " << days;
    }
  }
}

// Stephen P. Berry's 93 samples of VASSAL's dice.
TEST(BirthdaySpacings, PublishedSamples) {
  const std::vector<std::uint64_t> samples = {12, 34, 16, 19, 10, 2, 0, 0, 0, 0};
  const double mean = 130.0 * 130 * 130 / (4 * 279936);  // He takes the limit.
  const ChiSquare pooled = chi_square(samples, poisson_chances(mean, 10), 5);
  EXPECT_NEAR(pooled.statistic, 6.570181, 1e-6);
  EXPECT_EQ(pooled.df, 4);
  EXPECT_NEAR(pooled.p(), 0.160422, 1e-6);

  // His last cell is exactly 9, not 9 or more.
  const ChiSquare plain = chi_square(samples, std::span<const double>(poisson_chances(mean, 11)).first(10));
  EXPECT_NEAR(plain.statistic, 8.839763, 1e-6);
  EXPECT_NEAR(plain.p(), 0.452195, 1e-6);
}

TEST(BirthdaySpacings, TheCorrectedMeanIsTheSimulatedOne) {
  std::mt19937_64 generator(1);
  std::vector<std::uint64_t> birthdays(130);
  constexpr int samples = 40000;
  double repeats = 0;
  for (int i = 0; i < samples; ++i) {
    for (std::uint64_t& day : birthdays) day = generator() % 279936;
    repeats += static_cast<double>(repeated_spacings(birthdays, 279936));
  }
  EXPECT_NEAR(repeats / samples, spacings_mean(130, 279936), 0.02);  // three standard errors
  // Without the gap round the year, 130 birthdays leave 129 of the 131 gaps of a circle; that mean is 1.892.
  EXPECT_NEAR(spacings_mean(131, 279936) * (129.0 * 128) / (131 * 130), 1.892, 0.002);
}

}  // namespace
}  // namespace oddsmith::stats
