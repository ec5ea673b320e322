#include "oddsmith/dice/mechanism.h"

#include <gtest/gtest.h>

#include <cmath>
#include <numeric>

#include "oddsmith/dice/audit.h"
#include "tests/dice/rigged.h"

namespace oddsmith::dice {
namespace {

Explanation explanation_of(const rigged::Thrower& thrower, std::size_t throws,
                           rigged::Written written = rigged::Written::both_dice, std::uint64_t seed = 1) {
  return audit(rigged::log_of(thrower, throws, seed, written), {.count = 0}).explanation;
}

TEST(Mechanisms, EachPlantedOneIsUsuallyRankedFirst) {
  for (const auto& [name, thrower, kind] : rigged::planted()) {
    int first = 0;
    for (std::uint64_t seed = 0; seed < 30; ++seed) {
      const Explanation explanation = explanation_of(thrower, 5000, rigged::Written::both_dice, seed);
      first += explanation.fits && explanation.ranked.front().kind == kind;
    }
    EXPECT_GE(first, 25) << name;
  }
}

// No rule can tell more than about nine in ten of these from the other, and many look fair.
TEST(Mechanisms, ABumpOnARareTotalIsToldFromAReroll) {
  int bumps = 0;
  int rerolls = 0;
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    const auto ranked =
        explanation_of(rigged::bumping(2, 1.0 / 3), 5000, rigged::Written::both_dice, seed).ranked;
    bumps += !ranked.empty() && ranked.front().kind == Mechanism::Kind::bump_die;
    rerolls += !ranked.empty() && ranked.front().kind == Mechanism::Kind::reroll_sum;
  }
  EXPECT_GE(bumps, 65);
  EXPECT_LE(rerolls, 20);
}

TEST(Mechanisms, RecoverTheirStrengthFromDiceOrFromSums) {
  using enum Mechanism::Kind;
  for (const auto written : {rigged::Written::both_dice, rigged::Written::sums}) {
    const auto expect = [&](const rigged::Thrower& thrower, Mechanism::Kind kind, double strength) {
      const Explanation explanation = explanation_of(thrower, 200'000, written);
      const Mechanism& best = explanation.ranked.at(0);
      EXPECT_EQ(mechanism_name(best.kind), mechanism_name(kind));
      EXPECT_TRUE(explanation.fits) << mechanism_name(kind);
      EXPECT_NEAR(kind == loaded_faces ? best.weights.at(1) : best.strength, strength, 0.015)
          << mechanism_name(kind);
    };
    expect(rigged::rerolling(7, 0.55), reroll_sum, 0.55);
    expect(rigged::bumping(7, 0.5), bump_die, 0.5);
    expect(rigged::forcing_doubles(0.2), forced_doubles, 0.2);
    expect(rigged::loaded(2, 0.25), loaded_faces, 0.25);
    expect(
        [](rigged::Random& random, std::size_t) {
          return rigged::happens(random, 0.1) ? rigged::Pair{6, 6} : rigged::fair(random);
        },
        forced_sum, 0.1);
    expect(
        [](rigged::Random& random, std::size_t) {
          rigged::Pair pair = rigged::fair(random);
          while (pair[0] == pair[1] && rigged::happens(random, 0.6)) pair = rigged::fair(random);
          return pair;
        },
        reroll_doubles, 0.6);
    expect(
        [last = rigged::Pair{1, 1}](rigged::Random& random, std::size_t) mutable {
          return last = rigged::happens(random, 0.2) ? last : rigged::fair(random);
        },
        repeats, 0.2);
  }
}

TEST(Mechanisms, FindABagsSizeThoughTheLogStartsPartway) {
  Log log = rigged::log_of(rigged::deck(0), 400, 1, rigged::Written::sums);
  log.throws.totals.erase(log.throws.totals.begin(), log.throws.totals.begin() + 11);
  const Mechanism bag = audit(log, {.count = 0}).explanation.ranked.at(0);
  EXPECT_EQ(bag.kind, Mechanism::Kind::bag);
  EXPECT_EQ(bag.size, 36);
}

rigged::Thrower bag_of_faces(std::size_t extra_sixes) {
  return [=, bag = std::vector<int>()](rigged::Random& random, std::size_t) mutable {
    rigged::Pair pair{};
    for (int& face : pair) {
      if (bag.empty()) bag = {1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6}, bag.resize(12 + extra_sixes, 6);
      std::swap(bag[uniform_below(random, bag.size())], bag.back());
      face = bag.back();
      bag.pop_back();
    }
    return pair;
  };
}

TEST(Mechanisms, ABagOfFacesShowsThroughItsSums) {
  Log log = rigged::log_of(bag_of_faces(0), 600, 1, rigged::Written::sums);
  log.throws.totals.erase(log.throws.totals.begin());
  const Mechanism bag = audit(log, {.count = 0}).explanation.ranked.at(0);
  EXPECT_EQ(bag.kind, Mechanism::Kind::bag);
  EXPECT_EQ(bag.size, 12);
}

TEST(Mechanisms, OneLoadedDieShowsThroughTheSums) {
  const auto one_loaded = [](rigged::Random& random, std::size_t) {
    return rigged::Pair{rigged::die(random), rigged::happens(random, 0.4) ? 6 : rigged::die(random)};
  };
  const Explanation explanation = explanation_of(one_loaded, 20'000, rigged::Written::sums);
  EXPECT_TRUE(explanation.fits);
  EXPECT_TRUE(explanation.ranked.at(0).is_one_die);
  EXPECT_NEAR(explanation.ranked.at(0).weights.at(5), 0.5, 0.02);
}

// A bag of faces gives too few doubles, which is no misfit.
TEST(Mechanisms, ABagOfFacesFitsWhetherOrNotItIsFair) {
  for (const std::size_t extra_sixes : {0, 2}) {
    const Explanation explanation = explanation_of(bag_of_faces(extra_sixes), 3000);
    const Mechanism& bag = explanation.ranked.at(0);
    EXPECT_TRUE(explanation.fits);
    EXPECT_EQ(bag.size, 12 + extra_sixes);
    EXPECT_EQ(bag.weights.empty() ? 0 : bag.weights.back(), extra_sixes == 0 ? 0 : 4.0 / 14);
  }
}

TEST(Mechanisms, ALoopIsNoBag) {
  for (const std::size_t period : {6, 256}) {
    Log log = rigged::log_of(rigged::fair, 3000, 1, rigged::Written::first_die);
    std::iota(log.throws.totals.begin(), log.throws.totals.begin() + 6, 0);
    for (std::size_t i = period; i < log.throws.size(); ++i)
      log.throws.totals[i] = log.throws.totals[i - period];
    const Mechanism loop = audit(log, {.count = 0}).explanation.ranked.at(0);
    EXPECT_EQ(mechanism_name(loop.kind), "loop");
    EXPECT_EQ(loop.size, period);
    EXPECT_NEAR(loop.gain, static_cast<double>(3000 - period) * std::log(6), 1e-6);
  }
}

TEST(Mechanisms, ASteadyRuleSeldomPassesForAChange) {
  int changes = 0;
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    const Explanation explanation =
        explanation_of(rigged::rerolling(7, 0.375), 5000, rigged::Written::both_dice, seed);
    changes += explanation.ranked.at(0).kind == Mechanism::Kind::change;
  }
  EXPECT_LE(changes, 4);
}

TEST(Mechanisms, FindWhereTheOddsChange) {
  const Mechanism change =
      explanation_of(rigged::changing(rigged::forcing_doubles(0.4), 1130, rigged::fair), 5000).ranked.at(0);
  EXPECT_NEAR(change.size, 1130, 30);
  EXPECT_EQ(change.parts.at(0).kind, Mechanism::Kind::forced_doubles);
  EXPECT_EQ(change.parts.at(1).kind, Mechanism::Kind::fair);
}

TEST(Mechanisms, NoneFitsTwoRulesAtOnce) {
  const auto both = [](rigged::Random& random, std::size_t i) {
    return (rigged::happens(random, 0.5) ? rigged::rerolling(5, 0.9) : rigged::rerolling(10, 0.9))(random, i);
  };
  const Explanation explanation = explanation_of(both, 5000);
  EXPECT_FALSE(explanation.fits);
  EXPECT_LT(explanation.fit_p, 1e-6);
}

}  // namespace
}  // namespace oddsmith::dice
