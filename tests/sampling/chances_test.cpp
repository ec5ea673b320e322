#include <gmock/gmock.h>

#include <set>

#include "oddsmith/sampling/sampling.h"

namespace oddsmith::sampling {
namespace {

TEST(Prd, SolvesThePublishedConstants) {
  for (const auto& [rate, constant, certain] : {std::tuple(0.05, 0.003801658303553139, 264),
                                                {0.10, 0.014745844781072676, 68},
                                                {0.15, 0.032220914373087675, 32},
                                                {0.25, 0.084744091852316990, 12},
                                                {0.50, 0.302103025348741965, 4}}) {
    const Prd prd = *Prd::make(rate);
    EXPECT_NEAR(prd.constant(), constant, constant * 2e-15);
    EXPECT_EQ(prd.rules().chance_on(certain), 1);
    EXPECT_LT(prd.rules().chance_on(certain - 1), 1);
  }
}

TEST(Accumulator, FindsTheSimplestFraction) {
  for (const auto& [hits, period] :
       {std::pair(0, 1), {1, 1}, {3, 10}, {1, 3}, {123457, 1000000}, {1, 1000000}}) {
    const Accumulator accumulator = *Accumulator::make(static_cast<double>(hits) / period);
    EXPECT_EQ(accumulator.hits(), hits);
    EXPECT_EQ(accumulator.period(), period);
  }
}

TEST(Bag, OfTwoGivesBothOrdersAndNeverTwoAlike) {
  SplitMix64 random(1);
  std::set<std::pair<std::size_t, std::size_t>> orders;
  for (int round = 0; round < 30; ++round) {
    auto bag = *Bag::make({1, 1});
    const std::size_t first = bag.draw(random);
    orders.emplace(first, bag.draw(random));
  }
  EXPECT_THAT(orders, testing::ElementsAre(std::pair(0, 1), std::pair(1, 0)));
  EXPECT_FALSE(Bag::make({3, 0}, Refill::no_repeat));
  EXPECT_FALSE(Bag::make({1.5}));
}

// Counts like an odometer through every roll of six-sided dice.
struct EveryRoll {
  using result_type = std::uint32_t;
  static constexpr result_type min() { return 0; }
  static constexpr result_type max() { return UINT32_MAX; }
  result_type operator()() { return (std::exchange(digits, digits / 6) % 6 * 2 + 1) * (UINT32_MAX / 12); }
  std::uint32_t digits;
};

TEST(Dice, TotalsAreTheCountsOfEveryRoll) {
  for (const char* notation :
       {"5d6", "5D6 KH 3", "5d6kl2+7", "3d6dl-2d6dh1*3", "-d6x10+4d6k", "2*(3d6-(2d6k+1)*3)", "4d6*0+d6"}) {
    const Dice dice = *Dice::make(notation);
    std::vector<double> ways(dice.most() - dice.least() + 1);
    for (std::uint32_t roll = 0; roll < 7776; ++roll) {
      EveryRoll faces{roll};
      ++ways.at(dice.draw(faces) - dice.least());
    }
    EXPECT_EQ(dice_totals(dice)->ways, ways) << notation;
  }
}

TEST(Dice, WhatHasTwoMeaningsIsRefusedWithBoth) {
  using testing::AllOf, testing::HasSubstr;
  const auto refusal = [](const char* notation) { return Dice::make(notation).error().message(); };
  EXPECT_THAT(refusal("3d6x6"), AllOf(HasSubstr("write *6"), HasSubstr("each 6 adds a die")));
  EXPECT_THAT(refusal("d66"), AllOf(HasSubstr("d6*10+d6"), HasSubstr("d(66)")));
  EXPECT_THAT(refusal("1D666"), HasSubstr("d6*100+d6*10+d6"));
  for (const char* notation : {"2D10X10+1", "4d6kh3x5", "2d88", "d4+d44"})
    EXPECT_THAT(refusal(notation), HasSubstr("two meanings"));
  for (const char* notation : {"2d8x", "2d6xo", "3d6x>4"})
    EXPECT_THAT(refusal(notation), HasSubstr("exploding"));
  for (const auto& [notation, most] : {std::pair("d(66)", 66),
                                       {"3d6x10", 180},
                                       {"3d6 x 6", 108},
                                       {"3d6×6", 108},
                                       {"6x3d6", 108},
                                       {"(3d6)x6", 108},
                                       {"d60", 60}})
    EXPECT_EQ(Dice::make(notation)->most(), most) << notation;
}

TEST(Dice, AreReadAsRulebooksWriteThem) {
  for (const auto& [written, plain] : {std::pair("(2D6 + 6) × 5", "2d6*5+30"),
                                       {"2*d6", "d6*2"},
                                       {"4d6d1", "4d6kh3"},
                                       {"1d4 − 1 – (d8 - 2)", "d4-d8+1"}}) {
    const DiceTotals totals = *dice_totals(*Dice::make(written));
    EXPECT_EQ(totals.least, Dice::make(plain)->least()) << written;
    EXPECT_EQ(totals.ways, dice_totals(*Dice::make(plain))->ways) << written;
  }
}

TEST(Dice, RefuseBadNotation) {
  for (const char* notation : {"",
                               "d",
                               "2d",
                               "0d6",
                               "d0",
                               "2d6+",
                               "4d6kh5",
                               "4d6d4",
                               "2d6!",
                               "1 2",
                               "1001d6",
                               "d99999999999999999999",
                               "1d6*2d6",
                               "(d6",
                               "d6)",
                               "()",
                               "2(d6)",
                               "4d6r1",
                               "d6*1000*1001",
                               "1000000*1000000*1000000*1000000",
                               "(((((((((((d6)))))))))))"}) {
    EXPECT_FALSE(Dice::make(notation)) << notation;
  }
}

}  // namespace
}  // namespace oddsmith::sampling
