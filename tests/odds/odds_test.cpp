#include "oddsmith/odds/odds.h"

#include <gmock/gmock.h>

#include "oddsmith/odds/chains.h"
#include "oddsmith/odds/plain_rolls.h"

namespace oddsmith::odds {
namespace {

using testing::ElementsAre;

SamplerSpec of_items(Kind kind, const std::vector<double>& weights) {
  SamplerSpec spec{.kind = kind, .weights = weights};
  for (std::size_t i = 0; i < weights.size(); ++i) spec.names.push_back(std::to_string(i));
  return spec;
}

TEST(Odds, OfSoftAndHardPity) {
  const Odds soft = exact_odds({{.kind = Kind::pity, .pity = {0.006, 74, 0.06, 90}}});
  const RunLengths& drought = soft.details.at(0)->own.drought;
  EXPECT_NEAR(drought.mean + 1, 62.297332, 1e-6);
  EXPECT_NEAR(soft.model.items[0].rate.hit, 0.01605205, 1e-8);
  EXPECT_EQ(drought.median() + 1, 76);
  EXPECT_EQ(drought.mode + 1, 77);
  EXPECT_EQ(soft.model.items[0].max_drought, 89);
  EXPECT_EQ(soft.model.items[0].max_streak, std::nullopt);
  const Odds hard = exact_odds({{.kind = Kind::pity, .pity = {.base = 0.006, .hard = 90}}});
  EXPECT_NEAR(hard.details.at(0)->own.drought.mean + 1, 69.699804, 1e-6);
  EXPECT_EQ(
      model_sampler({.kind = Kind::pity, .pity = {.base = 0.5, .hard = 1'000'000'000}}).items[0].max_drought,
      999'999'999);
  EXPECT_EQ(model_sampler({.kind = Kind::pity, .pity = {0.1, 2, 0.3}}).items[0].max_drought, 3);
}

TEST(Odds, OfTheSevenPieceBag) {
  const Odds odds = exact_odds({of_items(Kind::bag, std::vector(7, 1.0))});
  const RunLengths& drought = odds.details.at(3)->own.drought;
  EXPECT_EQ(odds.model.items[3].max_drought, 12);
  EXPECT_NEAR(drought.chances.at(12), 1.0 / 49, 1e-15);
  EXPECT_NEAR(drought.mean + 1, 7, 1e-13);
  EXPECT_NEAR(drought.variance, 8, 1e-13);
}

TEST(Odds, OfRunsAcrossOneRefill) {
  const Odds even = exact_odds({.sampler = of_items(Kind::bag, {5, 5}), .streaks = {10}, .tries = 20});
  EXPECT_EQ(even.model.items[0].max_streak, 10);
  EXPECT_NEAR(even.details.at(0)->risks.at(0).chance * 63504, 1, 1e-13);
  const Odds critical =
      exact_odds({.sampler = of_items(Kind::bag, {1, 4}), .droughts = {8}, .streaks = {2}, .tries = 10});
  EXPECT_EQ(critical.model.items[0].max_drought, 8);
  EXPECT_EQ(critical.model.items[0].max_streak, 2);
  EXPECT_NEAR(critical.details.at(0)->risks.at(0).chance, 1.0 / 25, 1e-15);
  EXPECT_NEAR(critical.details.at(0)->risks.at(1).chance, 1.0 / 25, 1e-15);
}

TEST(Odds, OfAnImmediateRepeatWithRerolls) {
  SamplerSpec spec = of_items(Kind::reroll, std::vector(7, 1.0));
  for (const auto& [tries, repeat] : {std::pair(6, 0.008371), {4, 0.024428}}) {
    spec.reroll.tries = tries;
    EXPECT_NEAR(exact_odds({spec}).details.at(0)->own.drought.chances[0], repeat, 5e-7);
  }
}

TEST(Odds, OfTheMeanOfTwoRolls) {
  for (const auto& [shown, hit] : {std::pair(0.1, 0.021),
                                   {0.25, 0.1275},
                                   {0.5, 0.505},
                                   {0.7, 0.823},
                                   {0.9, 0.981},
                                   {0.07, 0.0105},
                                   {0, 0},
                                   {1, 1}}) {
    EXPECT_EQ(model_sampler({.kind = Kind::mean, .chance = shown}).items[0].rate.hit, hit);
  }
}

TEST(Odds, OfTheAccumulator) {
  const auto droughts = [](double chance) {
    return exact_odds({{.kind = Kind::accumulator, .chance = chance}}).details.at(0)->own.drought.chances;
  };
  EXPECT_THAT(droughts(0.25), ElementsAre(0, 0, 0, 1));
  EXPECT_THAT(droughts(0.3), ElementsAre(0, 0, testing::DoubleEq(2.0 / 3), testing::DoubleEq(1.0 / 3)));
}

TEST(Odds, OfDice) {
  EXPECT_NEAR(model_sampler({.kind = Kind::dice, .dice = "4d6kh3"}).numbers->mean, 15869.0 / 1296, 1e-14);
  const SamplerModel fudge = model_sampler({.kind = Kind::dice, .dice = "4dF"});
  EXPECT_EQ(fudge.items.front().name, "-4");
  EXPECT_EQ(fudge.items.at(4).rate.hit, 19.0 / 81);
  EXPECT_NEAR(model_sampler({.kind = Kind::dice, .dice = "500d6"}).numbers->sd, std::sqrt(500 * 35.0 / 12),
              1e-9);
  EXPECT_EQ(model_sampler({.kind = Kind::dice, .temperature = 0, .dice = "41d6"}).items.at(102).rate.hit,
            0.5);
}

TEST(Odds, OfSeveralRarePicksTogether) {
  const TemperatureTable table =
      *exact_odds({.sampler = of_items(Kind::weighted, {81, 9, 0}), .picks = 2}).temperatures;
  EXPECT_THAT(table.rare, ElementsAre(1));
  EXPECT_EQ(table.rows.at(4).temperature, 2);
  EXPECT_THAT(table.rows[4].rare_at_least,
              testing::Pointwise(testing::DoubleNear(1e-14), {7.0 / 16, 1.0 / 16}));
  EXPECT_THAT(table.rows.back().chances, ElementsAre(0.5, 0.5, 0));
}

TEST(PlainRolls, AgreeWithAChainOfOneState) {
  for (const double hit : {0.02, 0.25, 0.5, 0.9}) {
    HitChain chain;
    chain.states.add_state({{0, hit_label, hit}, {0, miss_label, 1 - hit}});
    Budget budget(max_steps);
    const RunOdds walked = *chain_runs(chain, {1}, budget);
    const RunOdds closed = plain_runs({hit, 1 - hit});
    EXPECT_EQ(walked.drought.percentiles, closed.drought.percentiles);
    EXPECT_EQ(walked.streak.percentiles, closed.streak.percentiles);
    EXPECT_NEAR(walked.streak.variance / closed.streak.variance, 1, 1e-12);
    for (const std::uint64_t length : {1, 2, 5, 30}) {
      for (const std::uint64_t tries : {1, 5, 31, 100, 1000}) {
        const RunQuestion question{Run::drought, length, tries};
        const double expected = *chain_chance(chain, question, budget);
        EXPECT_NEAR(*plain_chance({hit, 1 - hit}, question, budget), expected, expected * 1e-11);
      }
    }
  }
}

TEST(Odds, ThatAreTooSlowAreAnErrorOnlyForTheFeaturedItem) {
  // With a hard pity of 2, the question has the answer 0 for hits; for misses it needs 2 × 10^9 steps.
  OddsRequest request{.sampler = {.kind = Kind::pity, .pity = {.base = 0.5, .hard = 2}},
                      .droughts = {2},
                      .tries = 1'000'000'000};
  const Odds odds = exact_odds(request);
  EXPECT_EQ(odds.details.at(0)->risks.at(0).chance, 0);
  EXPECT_THAT(odds.details.at(1)->risks, testing::IsEmpty());
  request.items = {"miss"};
  EXPECT_THROW(exact_odds(request), std::invalid_argument);
  EXPECT_THROW(exact_odds({of_items(Kind::bag, {1, 99'999})}), std::invalid_argument);
}

TEST(Odds, RefuseAChainPastTheLimit) {
  for (const SamplerSpec& spec :
       {of_items(Kind::bag, {5000, 5000}), of_items(Kind::reroll, {1, 2, 3, 4, 5, 6, 7, 8}),
        SamplerSpec{.kind = Kind::accumulator, .chance = 0.123456789},
        SamplerSpec{.kind = Kind::pity, .pity = {.base = 1e-9, .hard = 1'000'000'000}}}) {
    EXPECT_THAT([&] { model_sampler(spec); },
                testing::ThrowsMessage<std::invalid_argument>(testing::HasSubstr("limit")));
  }
}

}  // namespace
}  // namespace oddsmith::odds
