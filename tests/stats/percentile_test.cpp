#include "oddsmith/stats/percentile.h"

#include <gtest/gtest.h>

#include "oddsmith/stats/interval.h"
#include "oddsmith/stats/tails.h"

namespace oddsmith::stats {
namespace {

TEST(Percentile, IsReadWithoutRounding) {
  for (const char* name : {"50", "99.9", "0.000000001", "7.05"})
    EXPECT_EQ(Percentile::parse(name)->name(), name);
  for (const char* name : {"", ".", "0", "100", "250", "-1", "1e1", "9.9.9", "1.0000000001"})
    EXPECT_FALSE(Percentile::parse(name)) << name;
  // In doubles, 0.07 * 100 is over 7.
  EXPECT_EQ(Percentile::of(7).rank(100), 7U);
  EXPECT_EQ(Percentile::of(7).rank(101), 8U);
  EXPECT_EQ(Percentile::parse("99.9")->rank(1'000'000'000'000'000'000), 999'000'000'000'000'000U);
}

TEST(Percentile, HasTheTextbookRanksForAMedian) {
  for (const auto& [count, low] : {std::pair(5U, 0U), {6, 1}, {10, 2}, {20, 6}, {100, 40}}) {
    const Percentile::Ranks ranks = Percentile::of(50).ranks_around(count, normal_95);
    EXPECT_EQ(ranks.low, low);
    EXPECT_EQ(ranks.high, count + 1 - low);
  }
}

TEST(Percentile, HasNoUpperLimitUntilAHigherValueIsLikelySeen) {
  // 0.99^367 is just over 2.5%, and 0.99^368 just under.
  EXPECT_EQ(Percentile::of(99).ranks_around(367, normal_95).high, 368U);
  EXPECT_EQ(Percentile::of(99).ranks_around(368, normal_95).high, 368U);
}

TEST(Percentile, KeepsItsCoverageWithManySamples) {
  constexpr std::uint64_t count = 100'000'000;
  const auto [low, high] = Percentile::of(90).ranks_around(count, normal_95);
  for (const double tail : {binomial_at_most(low - 1, count, 0.9), binomial_at_least(high, count, 0.9)}) {
    EXPECT_LE(tail, 0.025);
    EXPECT_GT(tail, 0.0249);
  }
}

}  // namespace
}  // namespace oddsmith::stats
