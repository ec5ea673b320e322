#include "oddsmith/dice/audit.h"

#include <gtest/gtest.h>

#include <cmath>

#include "tests/dice/rigged.h"

namespace oddsmith::dice {
namespace {

Log counted_log(const char* dice, const std::vector<std::uint64_t>& counts) {
  Log log{parse_dice(dice), false, {}, {}, {}};
  Tally& table = log.tables.emplace_back(log.dice, false);
  for (std::size_t i = 0; i < counts.size(); ++i) table.add_total(i, counts[i]);
  return log;
}

// The bounds are three and a half standard deviations. bench/dice measures the same over more logs.
TEST(Audit, TheOverallPOfFairLogsIsUniform) {
  for (const rigged::Thrower& thrower :
       {rigged::Thrower(rigged::fair), rigged::Thrower(rigged::higher_first)}) {
    int under_half = 0;
    int under_twentieth = 0;
    for (std::uint64_t seed = 0; seed < 300; ++seed) {
      const double p = audit(rigged::log_of(thrower, 60, seed), {seed, 200}, {.jobs = 1}).p;
      under_half += p < 0.5;
      under_twentieth += p < 0.05;
    }
    EXPECT_NEAR(under_half, 150, 30);
    EXPECT_NEAR(under_twentieth, 15, 13);
  }
}

TEST(Audit, CatchesRerolledSevensEvenByTheBoundAlone) {
  int caught = 0;
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    caught += audit(rigged::log_of(rigged::rerolling(7, 0.55), 475, seed), {.count = 0}).p < 0.01;
  }
  EXPECT_GE(caught, 50);
}

TEST(Audit, TheBoundSharesTheFalseAlarmsByWeight) {
  const Findings findings = {{.test = dice::Test::streak, .score = 1e-9},
                             {.test = dice::Test::each_sum, .score = 2e-9}};
  EXPECT_NEAR(adjusted_bound(findings[0], findings), 5e-9, 1e-15);
  EXPECT_NEAR(overall_bound(findings), 2.5e-9, 1e-15);
}

TEST(Audit, HigherDieFirstIsNoBias) {
  const Audit result = audit(rigged::log_of(rigged::higher_first, 50'000, 1));
  EXPECT_TRUE(result.is_sorted);
  EXPECT_EQ(result.verdict(), Verdict::consistent);
}

// Of the 6^4 ways to roll four times, 6 are all alike. The chi-square approximation says 0.00125.
TEST(Audit, AThinTableGetsASimulatedP) {
  const Audit result = audit(counted_log("d6", {0, 0, 4, 0, 0, 0}), {.count = 40'000});
  EXPECT_NEAR(result.findings.front().statistic, 20, 1e-12);
  EXPECT_NEAR(result.findings.front().p, 6.0 / 1296, 0.0012);
}

TEST(Audit, OneVeryRareTotalDoesNotConvict) {
  std::vector<std::uint64_t> counts;
  for (const double chance : parse_dice("8d6").chances)
    counts.push_back(std::llround(chance * 60'000 * (1 + 0.01 * (counts.size() % 3))));
  counts.back() = 2;  // 0.036 are expected, so Pearson's sum is over 100.
  const Audit result = audit(counted_log("8d6", counts));
  EXPECT_GT(result.findings.front().statistic, 100);
  EXPECT_GT(result.findings.front().p, 0.05);
}

TEST(Audit, IsTheSameForAnyNumberOfJobs) {
  const Log log = rigged::log_of(rigged::rerolling(7, 0.3), 300, 2);
  const Audit one = audit(log, {}, {.jobs = 1});
  const Audit three = audit(log, {}, {.jobs = 3});
  EXPECT_EQ(one.p, three.p);
  EXPECT_EQ(one.simulated_logs, three.simulated_logs);
  EXPECT_NE(one.p, audit(log, {.seed = 2}).p);
}

TEST(Audit, ABiasAtTheEdgeOfTheBlindSpotShowsFourTimesInFive) {
  const auto share_shown = [](double chance, std::size_t throws) {
    double shown = 0;
    for (std::uint64_t seed = 0; seed < 100; ++seed) {
      shown += audit(rigged::log_of(rigged::loaded(3, chance), throws, seed, rigged::Written::first_die),
                     {.count = 0})
                   .p < 0.05;
    }
    return shown / 100;
  };
  const BlindSpot spot =
      audit(rigged::log_of(rigged::fair, 600, 1, rigged::Written::first_die)).blind_spots.at(0);
  EXPECT_NEAR(share_shown(spot.highest_unseen, 600), 0.82, 0.13);
  EXPECT_NEAR(share_shown(spot.fair * (1 + spot.small_bias), spot.throws_needed), 0.82, 0.13);
}

TEST(Audit, RefusesToSimulateLogsPastTenMillionThrows) {
  EXPECT_EQ(audit(counted_log("d2", {5'000'000, 5'000'000}), {.count = 1}).simulated_logs, 1);
  const Log longer = counted_log("d2", {5'000'000, 5'000'001});
  EXPECT_THROW(audit(longer, {.count = 1}), std::invalid_argument);
  EXPECT_EQ(audit(longer, {.count = 0}).simulated_logs, 0);
  EXPECT_EQ(audit(longer).simulated_logs, 0);
}

TEST(Audit, CopesWithOneThrowAndWithAStuckDie) {
  EXPECT_EQ(audit(rigged::log_of(rigged::fair, 1, 1)).verdict(), Verdict::consistent);
  const Audit stuck = audit(rigged::log_of(rigged::loaded(6, 1), 2000, 1));
  EXPECT_EQ(stuck.p, 0);
  EXPECT_TRUE(stuck.explanation.fits);
  EXPECT_THROW(audit(rigged::log_of(rigged::fair, 0, 1)), std::invalid_argument);
}

}  // namespace
}  // namespace oddsmith::dice
