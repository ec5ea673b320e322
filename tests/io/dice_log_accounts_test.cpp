// Every cell of a log is accounted for: no roll is skipped or made up, and nothing else is taken for one.
#include <gmock/gmock.h>

#include <fmt/ranges.h>

#include "oddsmith/random/splitmix64.h"
#include "tests/io/dice_log_text.h"

namespace oddsmith::io {
namespace {

using testing::AllOf;
using testing::HasSubstr;

// Two hundred rolls of a d20, written in any way.
class Written : public testing::Test {
 protected:
  Written() {
    SplitMix64 random(13);
    for (int& roll : rolls_) roll = static_cast<int>(random() % 20) + 1;
    all_rolls_ = fmt::format("d20 {}", fmt::join(rolls_, " "));
  }

  std::string each(const std::function<std::string(int index, int roll)>& line) const {
    std::string text;
    for (int i = 0; i < std::ssize(rolls_); ++i) text += line(i, rolls_[i]) + "\n";
    return text;
  }

  // {0} is the roll, {1} a modifier, {2} their sum, {3} a player, {4} the row's number, {5} another roll.
  std::string as(const char* form) const {
    return each([&](int i, int roll) {
      const int modifier = rolls_[(i + 7) % rolls_.size()] % 5 + 1;
      return fmt::format(fmt::runtime(form), roll, modifier, roll + modifier, i % 3 == 0 ? "Max" : "Ann",
                         i + 1, rolls_[(i + 50) % rolls_.size()]);
    });
  }

  std::string with_twenties_as(const std::string& words) const {
    return each([&](int, int roll) { return roll == 20 ? words : std::to_string(roll); });
  }

  std::string all_rolls_;

 private:
  std::array<int, 200> rolls_{};
};

TEST_F(Written, SummariesAreNoRolls) {
  for (const char* summary : {"Mean,10\nMin,1\n", "Average,10\nCrits,4\nLuck,3\n", "Nat 20s,4\n",
                              "Highest roll,20\n", "Ann's average,10\nMax's average,11\n", ",11,average\n"})
    EXPECT_EQ(read_as("player,roll\n" + as("{3},{0}") + summary), all_rolls_) << summary;
  EXPECT_EQ(read_as("n,roll\n" + as("{4},{0}") + "Max,20\n"), all_rolls_);
  EXPECT_EQ(read_as(as("{0}") + "Average\n11\n"), all_rolls_);
  const auto with_subtotals = [](int i, int roll) {
    return fmt::format("Ann,{}{}", roll, i % 20 == 19 ? "\nSession average,10" : "");
  };
  EXPECT_EQ(read_as(each(with_subtotals)), all_rolls_);
}

TEST_F(Written, ARollThatOnlyLooksLikeASummaryIsKept) {
  EXPECT_EQ(read_as(as("{3},{0}") + "Max,4\n"), all_rolls_ + " 4");
  EXPECT_EQ(read_as(as("Ann,{0}") + "Max,4\nAnn,5\n"), all_rolls_ + " 4 5");
  EXPECT_EQ(read_as("roll,note\n" + as("{0},") + "1,total disaster\n"), all_rolls_ + " 1");
  EXPECT_EQ(read_as("roll\n7,,Average,10\n" + as("{0}")), "d20 7" + all_rolls_.substr(3));
}

TEST_F(Written, ARowThatMayBeASummaryOrARollIsRefused) {
  EXPECT_THAT(read_as(as("Ann,{0}") + "Max,4\n"), HasSubstr(":201: 'Max, 4' may be a summary"));
  EXPECT_THAT(read_as(as("{0}") + "10,average\n" + as("{0}")), HasSubstr(":201: '10, average' may be"));
}

TEST_F(Written, AnyWordThatEndsNumberedOrDatedRowsIsASummary) {
  for (const char* form : {"{4},{0}", "2024-03-01,{0}"})
    EXPECT_EQ(read_as(as(form) + "Schnitt,11\nSpread,19\n"), all_rolls_) << form;
}

TEST_F(Written, ALastRowWithANewLabelOrNoneIsRefusedAndTheAdviceSettlesIt) {
  EXPECT_THAT(read_as(as("{4},{0}") + ",11\n"), HasSubstr(":201: '11' may be a summary"));
  const std::string late = as("{3},{0}") + "Dee,11\n";
  EXPECT_THAT(read_as(late), AllOf(HasSubstr(":201: 'Dee, 11' may be"), HasSubstr("--by 1")));
  EXPECT_THAT(read_as(late, {.by = "1"}), testing::EndsWith(" Dee:11"));
  EXPECT_EQ(read_as(late + "Dee,3\n"), all_rolls_ + " 11 3");
  EXPECT_EQ(read_as(as("{4},{0}") + ",11\n,3\n"), all_rolls_ + " 11 3");
}

TEST_F(Written, EqualColumnsWithNumberedNamesNeedAFlag) {
  const std::string twins = "roll1,roll2\n" + as("{0},{0}");
  EXPECT_THAT(read_as(twins), HasSubstr("roll1 and roll2 are equal; pass --column 'roll1'"));
  EXPECT_EQ(read_as(twins, {.columns = {"roll1"}}), all_rolls_);
  EXPECT_THAT(read_as(twins, {.dice = "2d20"}), testing::StartsWith("2d20 "));
}

TEST(DiceLogRule, InAShortLogWordsThatRecurOrHoldAMissingValueAreRefused) {
  const auto with = [](const std::string& lines) {
    return read_as("roll,special\n" + repeated_lines("1\n7\n12\n19\n", 6) + lines + "5\n", {.dice = "d20"});
  };
  EXPECT_THAT(with(",natty 20\n"), HasSubstr(":26: no 20 was rolled, so 'natty 20'"));
  EXPECT_THAT(with(",boom\n3\n,boom\n"), HasSubstr(":26: no 20 was rolled, so 'boom'"));
  EXPECT_THAT(with("the very best one\n3\nthe very best one\n"), HasSubstr(":26: no 20 was rolled"));
  EXPECT_THAT(with(",cocked\n"), testing::EndsWith(" 19 5"));
}

TEST(DiceLogRule, AStrayQuoteIsNamedEvenInTheFirstRowOrAShortLog) {
  EXPECT_THAT(read_as("\"2\n3\n5\n6\n"), HasSubstr(":1: '\"2' is not a roll"));
  EXPECT_THAT(read_as("roll\n1\n\"2\n"), HasSubstr(":3: '\"2' is not a roll"));
}

TEST(DiceLogRule, CountsWithoutAValueMustBeTheSumOfTheTable) {
  const std::string table = "face,count\n1,10\n2,20\n3,30\n4,40\n";
  EXPECT_EQ(read_as(table + ",100\n"), "d4 { 10, 20, 30, 40 }");
  EXPECT_THAT(read_as(table + ",7\n"), HasSubstr(":6: "));
}

TEST(DiceLogRule, GapsAndHeadingsHideNoRoll) {
  const std::string game = repeated_lines("2\n3\nNA\n4\n5\n", 5), rolls = repeated_lines(" 2 3 4 5", 10);
  EXPECT_EQ(read_as(game + "Game 1\n" + game, {.dice = "d6"}), "d6" + rolls);
  EXPECT_EQ(read_as("roll,who\n" + repeated_lines("2,Ann\n3,Ann\n,Ann\n4,Ann\n5,Ann\n", 10), {.dice = "d6"}),
            "d6" + rolls);
}

TEST_F(Written, NaturalRollsAreRead) {
  for (const char* words : {"nat 20", "Nat20!", "a natural twenty", "20 (crit)"})
    EXPECT_EQ(read_as(with_twenties_as(words)), all_rolls_) << words;
}

TEST_F(Written, OtherWordsForARollAreNeverSkipped) {
  for (const char* words : {"critical hit right there", "the very best one"})
    EXPECT_THAT(read_as(with_twenties_as(words), {.dice = "d20"}), HasSubstr(words));
  const auto beside = [&](const char* words) {
    return "roll,special\n" +
           each([&](int, int roll) { return roll == 20 ? words : fmt::format("{},", roll); });
  };
  EXPECT_THAT(read_as(beside(",crit"), {.dice = "d20"}), HasSubstr("'crit' under special"));
  EXPECT_THAT(read_as(beside(",boom"), {.dice = "d20"}), HasSubstr("no 20 was rolled, so 'boom'"));
}

TEST_F(Written, ABotsFacesAreReadAndItsModifiersAreNot) {
  for (const char* form : {"{3} rolls 1d20 ({0}) + {1} = {2}", "{3} rolled 1d20+{1}: [{0}] = {2}",
                           "{3}: !r 1d20+{1}\nResult: 1d20 (**{0}**) + {1}\nTotal: {2}", "{4},{3},d20 ({0})"})
    EXPECT_EQ(read_as(as(form)), all_rolls_) << form;
  const std::string mixed = as("{3} 1d20 ({0})\n{3} 2d6 (3 + 4)");
  EXPECT_THAT(read_as(mixed), HasSubstr("such as --dice d20"));
  EXPECT_EQ(read_as(mixed, {.dice = "d20"}), all_rolls_);
  EXPECT_EQ(read_as(mixed, {.dice = "2d6"}), "2d6" + repeated_lines(" 34", 200));
  EXPECT_THAT(read_as("Ann 2d6 (3, 4)\nBob 2d6 (7)\n"), HasSubstr(":2: a die is missing"));
}

TEST_F(Written, ColumnsBesideTheRollAreSetAside) {
  EXPECT_EQ(read_as("roll,skill,result\n" + as("{0},{1},{2}")), all_rolls_);
  EXPECT_EQ(read_as("roll,target\n" + as("{0},{5}")), all_rolls_);
  EXPECT_EQ(read_as("id,weight (g),Chessex\n" + as("{5},{1},{0}")), all_rolls_);
  EXPECT_EQ(read_as(as("{0},{0}")), all_rolls_);
}

TEST_F(Written, ModifiersWithoutAHeaderAreRefusedAndTheAdviceSettlesIt) {
  for (const char* form : {"{0},{1},{2}", "{0} + {1} = {2}"}) {
    EXPECT_THAT(read_as(as(form), {.dice = "d20"}),
                AllOf(HasSubstr("from 1 to 5"), HasSubstr("--column 'column 1'")));
    EXPECT_EQ(read_as(as(form), {.dice = "d20", .columns = {"1"}}), all_rolls_);
  }
  EXPECT_THAT(read_as(as("{0}+{1}={2}")), HasSubstr("from 1 to 5"));
}

TEST_F(Written, ColumnsWithNamesOfTheirOwnAreSetsAndNumberedOnesAThrow) {
  EXPECT_THAT(read_as("Ann,Bob\n" + as("{0},{5}")), testing::StartsWith("d20 Ann:"));
  EXPECT_THAT(read_as("Player,Computer\n" + as("{0},{5}")), testing::StartsWith("d20 Player:"));
  for (const char* header : {"first,second\n", "d1,d2\n", "die1,die2\n", "red,blue\n", ""})
    EXPECT_THAT(read_as(header + as("{0},{5}")), testing::StartsWith("2d20 ")) << header;
}

TEST_F(Written, WhatChangesAfterTheFirstRowsIsNoticed) {
  const std::string early = repeated_lines(as("d20,{0}"), 25);
  EXPECT_THAT(read_as("die,roll\n" + early + "d6,3\n"), HasSubstr(":5002: the log mixes the dice d20, d6"));
  EXPECT_EQ(read_as("die,roll\n" + early + "d6,3\n", {.where = "die=d6"}), "d6 3");
  const std::string late = "oak,ash,elm\n" + repeated_lines(as("{0},{5}"), 25) + "1,2,3\n";
  EXPECT_THAT(read_as(late), HasSubstr(":5002: this row has more numbers"));
  EXPECT_THAT(read_as(late, {.columns = {"oak,ash,elm"}}), testing::EndsWith("oak:1 ash:2 elm:3"));
}

TEST(DiceLogRule, TwoReadingsThatFitAreBothNamedAndEachFlagSettlesIt) {
  const char* const text = "Ann,Bob\n6,5\n1,3\n";
  EXPECT_THAT(read_as(text), AllOf(HasSubstr("--dice 2d6"), HasSubstr("--dice d6")));
  EXPECT_EQ(read_as(text, {.dice = "2d6", .columns = {"Ann,Bob"}}), "2d6 65 13");
  EXPECT_EQ(read_as(text, {.dice = "d6", .columns = {"Ann,Bob"}}), "d6 Ann:6 Bob:5 Ann:1 Bob:3");
}

TEST(DiceLogRule, QuantitiesAndDatesAreNoRolls) {
  EXPECT_THAT(read_as("item,quantity\nrope,6\noil,1\n"), HasSubstr("quantity (not rolls"));
  EXPECT_THAT(read_as("on,outcome\n45611,hit\n45612,miss\n", {.dice = "d6"}), HasSubstr("on (dates)"));
  const std::string lopsided = repeated_lines("1\n1\n2\n1\n4\n1\n1\n3\n", 20);
  EXPECT_THAT(read_as("mobs\n" + lopsided), HasSubstr("mobs are no dice"));
  EXPECT_THAT(read_as("roll\n" + lopsided), testing::StartsWith("d4 1 1 2 "));
}

TEST(DiceLogRule, ADieOfTensMayEndAtNinetyOrAtAHundred) {
  EXPECT_EQ(read_as("00\n90\n30\n10\n50\n70\n"), "d10 numbered from 0 0 9 3 1 5 7");
  EXPECT_EQ(read_as("100\n90\n30\n10\n50\n70\n"), "d10 10 9 3 1 5 7");
}

TEST(DiceLogRule, SortedThrowsBecomeCounts) {
  std::string sorted;
  for (int face = 1; face <= 4; ++face) sorted += repeated_lines(fmt::format("{0},{0}\n", face), 4 + face);
  EXPECT_EQ(read_as("a,b\n" + sorted, {.dice = "2d4"}), "2d4 { 5, 0, 6, 0, 7, 0, 8 }");
}

}  // namespace
}  // namespace oddsmith::io
