#include "oddsmith/io/dice_log/dice_log.h"

#include <gmock/gmock.h>

#include "oddsmith/os/files.h"
#include "oddsmith/stats/chi_square.h"
#include "tests/io/dice_log_text.h"

namespace oddsmith::io {
namespace {

using testing::HasSubstr;

TEST(DiceLog, TheSameThrowsHoweverTheyAreWritten) {
  for (const char* text : {
           "6,5\n1,3\n4,4\n2,6\n",
           "6.00e+00 5.00e+00\n1e0 3\n4 4\n2 6\n",
           "\uFEFFDIE1;DIE2\r\n6;5\r\n\r\n1;3\r\n;\r\n4;4\r\n2;6",
           "My dice, March 2024\n\ndie1,die2\n6,5\n1,3\n# lunch\ndie1,die2\n4,4\n2,6\nTotal,18\n",
           "Session,3\nred,white\n6,5\n1,3\n4.0,4.0\nNA,NA\n2,6\n",
           "Session 3\nDie 1  Die 2\n6  5\n1  3\n4  4\n2  6\n",
           ("#\tDate\tA\tB\tSum\n1\t2024-01-02\t6\t5\t11\n2\t2024-01-02\t1\t3\t4\n"
            "3\t2024-01-03\t4\t4\t8\n4\t\t2\t6\t8\n"),
           "Turn,Throw\n1,6-5\n2,1-3\n3,4-4\n4,2-6\n",
           ",die 1,die 2,note\n0,6,5\n1,1,3,\"bad, sad\"\n2,4,4\n3,2,6\n",
           "(6, 5)\n(1, 3)\n[4, 4]\n[2, 6]\n",
           "6+5=11\n1+3=4\n4+4=8\n2+6=8\n",
           "6 + 5 = 11\n1 + 3 = 4\n4 + 4 = 8\n2 + 6 = 8\n",
           "n,die 1,die 2\n1,6,5\n2,1,3\n3,4,4\n4,2,6\nMax,6,6\nCount,4,4\n",
           "Die 1,Die 2,,Total,Frequency\n6,5,,4,1\n1,3,,8,2\n4,4,,11,1\n2,6\n",
       }) {
    EXPECT_EQ(read_as(text), "2d6 65 13 44 26") << text;
  }
  EXPECT_EQ(read_as("a,b,c\n1,2,6\n4,4,3\n", {.columns = {"c,1"}}), "2d6 61 34");
  EXPECT_EQ(read_as("65123\n11111\n", {.dice = "5d6"}), "5d6 65123 11111");
  EXPECT_EQ(read_as("Total Value,Natural Value,Damage\n22,17,9\n6,1,4\n25,20,30\n"), "d20 17 1 20");
  EXPECT_EQ(read_as("65\n13\n44\n26\n", {.dice = "2d6"}), "2d6 65 13 44 26");
}

TEST(DiceLog, HeadingsAndRemarksAmongTheThrows) {
  for (const std::string aside : {"Game 2", "SESSION 12:", "2024-03-02", "2/3/2024", "-----", "```",
                                  "=== Day 2 ===", "// 5 minutes off", "Ann took over from here"}) {
    EXPECT_EQ(read_as("6,5\n1,3\n" + aside + "\n4,4\n2,6\n"), "2d6 65 13 44 26") << aside;
    EXPECT_EQ(read_as("6 5\n1 3\n" + aside + "\n4 4\n2 6\n"), "2d6 65 13 44 26") << aside;
    EXPECT_EQ(read_as("Max 6\nBob 1\n" + aside + "\nMax 4\nBob 2\n"), "d6 6 1 4 2") << aside;
  }
  EXPECT_EQ(read_as("Round 6\nRound 1\nRound 4\n"), "d6 6 1 4");
  EXPECT_EQ(read_as("Ann,6\nBob,1\nAnn,3\nGame 2,4\n"), "d6 6 1 3 4");
  for (const std::string slip : {"six", "about 5", "(3)", "4o"}) {
    EXPECT_THAT(read_as("roll,note\n6,\n1,\n3,\n" + slip + ",\n2,\n"),
                HasSubstr(":5: '" + slip + "' is not a roll"));
  }
}

TEST(DiceLog, RowsNumberedFarPastTheLastRoll) {
  std::string text = "n,roll\n1,6\n2,1\n3,4\n";
  for (int row = 4; row < 100; ++row) text += std::to_string(row) + ",\n";
  EXPECT_EQ(read_as(text), "d6 6 1 4");
}

TEST(DiceLog, AConstantColumnIsADieOnlyIfItShowsAFace) {
  EXPECT_THAT(read_as(repeated_lines("45292,6,1,0\n45292,2,5,0\n", 8)), testing::StartsWith("2d6 61 25 "));
  const std::string stuck = repeated_lines("6,1\n6,5\n", 8);
  EXPECT_THAT(read_as("die 1,die 2\n" + stuck), testing::StartsWith("2d6 61 65 "));
  EXPECT_THAT(read_as(stuck), HasSubstr("column 1 runs only from 6 to 6"));
  EXPECT_THAT(read_as(stuck, {.dice = "2d6"}), testing::StartsWith("2d6 61 65 "));
}

TEST(DiceLog, NotesAWrongSumAndSortedThrows) {
  const test::ScratchFolder folder;
  const auto notes = [&](const std::string& text) {
    return read_dice_log(os::open_file(folder.write("log.csv", text))).reading.notes;
  };
  const std::string rows = "a,b,sum\n" + repeated_lines("3,1,4\n6,2,8\n1,6,7\n", 10);
  EXPECT_THAT(notes(rows), testing::IsEmpty());
  EXPECT_THAT(notes(rows + "2,2,5\n"), testing::ElementsAre(HasSubstr("first on line 32")));
  EXPECT_THAT(notes(repeated_lines("1\n", 10) + repeated_lines("6\n", 10)),
              testing::ElementsAre(HasSubstr("in order of size")));
}

TEST(DiceLog, ATitleIsNoHeaderThatRulesOutADie) {
  EXPECT_EQ(read_as("Game night\n6 1\n1 6\n3 3\n"), "2d6 61 16 33");
  EXPECT_EQ(read_as("My dice, March\n6,1\n1,6\n3,3\n"), "2d6 61 16 33");
}

TEST(DiceLog, SumsSetsAndRunsOfSingleRolls) {
  EXPECT_EQ(read_as("7\n12\n2\n", {.dice = "2d6"}), "2d6 7 12 2");
  EXPECT_EQ(read_as("Blue,Red\n-3,+2\n,4\n", {.dice = "4dF"}), "4dF Blue:-3 Red:2 Red:4");
  EXPECT_EQ(read_as("Blue,Red\n-3,+2\n,4\n", {.dice = "4dF", .columns = {"RED"}}), "4dF 2 4");
  EXPECT_EQ(read_as("+ - 0 +\n0 0 - -\n"), "4dF 1-101 00-1-1");
  EXPECT_EQ(read_as("3 1 4 1 5 6\n"), "d6 3 1 4 1 5 6");
  EXPECT_EQ(read_as("3 1 4\n1 5\n", {.dice = "d6"}), "d6 3 1 4 1 5");
  EXPECT_EQ(read_as("0\n9\n4\n", {.zero_based = true}), "d10 numbered from 0 0 9 4");
}

TEST(DiceLog, SeveralThrowsInARow) {
  EXPECT_EQ(read_as("Move,Me,AI\n1,6-5,1-3\n2,4-4,\n"), "2d6 Me:65 AI:13 Me:44");
  EXPECT_EQ(read_as("Me,AI\n65,13\n11,12\n", {.dice = "2d6"}), "2d6 Me:65 AI:13 Me:11 AI:12");
  EXPECT_EQ(read_as("6-5, 1-3, 4-4\n2-6\n"), "2d6 65 13 44 26");
  EXPECT_EQ(read_as("65 11 44\n26\n", {.dice = "2d6"}), "2d6 65 11 44 26");
  EXPECT_EQ(read_as("Roll,Score\n6-5,0-0\n1-3,1-0\n"), "2d6 65 13");
  EXPECT_EQ(read_as("3141\n5626\n5\n", {.dice = "d6"}), "d6 3 1 4 1 5 6 2 6 5");
  EXPECT_THAT(read_as("Me,AI\n6-5,1-3\n4-4,7-1\n", {.dice = "2d6"}), HasSubstr(":3: 7 is not a face"));
  EXPECT_THAT(read_as("Me,AI\n6-5,1-3\n4-4,2-1\n3-3,5\n"), HasSubstr(":4: 1 dice are no throw"));
  EXPECT_THAT(read_as("Ann: 6, 5\nBob: 1, 6\n"), HasSubstr("column 1 may end in a die"));
}

TEST(DiceLog, AScoreOrADateIsNotPooledWithPackedDice) {
  const std::string rows = repeated_lines("6-5,1-28\n1-3,2-9\n", 10);
  EXPECT_THAT(read_as("Me,When\n" + rows), HasSubstr("2d6 65 13 65"));
  EXPECT_THAT(read_as("Me,Stand\n" + rows), HasSubstr("pick the columns of rolls with --column"));
}

TEST(DiceLog, ANumberInALabelIsNoDie) {
  EXPECT_THAT(read_as(repeated_lines("Player 1: 6-4\nPlayer 2: 1-3\n", 10)), HasSubstr("2d6 64 13 64"));
  EXPECT_EQ(read_as("Player 2: 19\nPlayer 1: 4\n", {.dice = "d20"}), "d20 19 4");
  EXPECT_EQ(read_as("Round: 1,1,5\nRound: 2,6,6\nRound: 3,1,3\nRound: 4,4,1\n"), "2d6 15 66 13 41");
  EXPECT_EQ(read_as("Player: 2,1,5\nPlayer: 1,6,6\n", {.dice = "2d6"}), "2d6 15 66");
}

TEST(DiceLog, HeadsAndTailsBesideDiceAreNoCoins) {
  EXPECT_EQ(read_as("head,body,tail\n6,1,2\n1,6,6\n2,2,1\n", {.dice = "3d6"}), "3d6 612 166 221");
  const std::string sides = "side,dice\n" + repeated_lines("H,6-2\nT,1-3\n", 10);
  EXPECT_THAT(read_as(sides), HasSubstr("2d6 62 13 62"));
  EXPECT_THAT(read_as(sides, {.by = "side"}), HasSubstr("2d6 H:62 T:13"));
}

TEST(DiceLog, FateFacesWrittenTogether) {
  for (const char* text : {"----\n+-0+\n0000\n-000\n", "----\n+-o+\noooo\n-OOO\n",
                           "Ann,- - - -\nBob,+ \u2212 0 +\nAnn,0 0 0 0\nBob,- 0 0 0\n",
                           "roll\n[-][-][-][-]\n[+][-][ ][+]\n-----\n[ ][ ][ ][ ]\n[-][ ][ ][ ]\n"}) {
    EXPECT_EQ(read_as(text), "4dF -1-1-1-1 1-101 0000 -1000") << text;
  }
  EXPECT_THAT(read_as(repeated_lines("+-0+\n", 5000) + "+-0\n"),
              HasSubstr(":5001: 3 dice are no throw of 4dF"));
}

TEST(DiceLog, CoinFlips) {
  for (const char* text : {"H\nT\nT\nh\n", "flip,result\n1,Heads\n2,Tails\n3,tails\n4,HEADS\n", "H,T,T,H\n"})
    EXPECT_EQ(read_as(text), "d2 1 2 2 1") << text;
  EXPECT_EQ(read_as("HTT HH\nHHTTT\nT\n", {.dice = "d2"}), "d2 1 2 2 1 1 1 1 2 2 2 2");
  EXPECT_EQ(read_as("HT\nTT\n"), "2d2 12 22");
  EXPECT_EQ(read_as("side,count\ntails,40\nheads,60\n"), "d2 { 60, 40 }");
  EXPECT_THAT(read_as("H\nT\nG\nH\n"), HasSubstr(":3: 'G' is not a roll"));
  EXPECT_THAT(read_as("who,d\n" + repeated_lines("H,6\nT,1\n", 5), {.by = "who"}), HasSubstr("d6 H:6 T:1"));
}

TEST(DiceLog, ATallyOfHeadsAndTails) {
  for (const char* text : {"Heads,Tails\n60,40\n", "My penny\nT,H,Total\n40,60,100\n", "H,60\nT,40\n",
                           "Heads: 60\nTails: 40\n", "Tails,40\nHeads,60\nTotal,100\n"})
    EXPECT_EQ(read_as(text), "d2 { 60, 40 }") << text;
  EXPECT_THAT(read_as("coin,heads,tails\npenny,60,40\ndime,7,9\n"), HasSubstr("{ 60, 40 } { 7, 9 }"));
  EXPECT_EQ(read_as("H,T\n6,1\n2,3\n"), "2d6 61 23");
  EXPECT_EQ(read_as("A,6\nH,1\nT,2\nB,4\n"), "d6 6 1 2 4");
}

TEST(DiceLog, AGridOfPairs) {
  const std::string sums = "2d4 { 1, 7, 18, 34, 33, 27, 16 }";
  const char* const labelled =
      "Pairs\nred/white,1,2,3,4,Total\n1,1,2,3,4,10\n2,5,6,7,8,26\n3,9,10,11,12,42\n"
      "4,13,14,15,16,58\nTotal,28,32,36,40,136\n";
  const char* const bare = "1 2 3 4\n5 6 7 8\n9 10 11 12\n13 14 15 16\n";
  EXPECT_EQ(read_as(labelled, {.dice = "2d4"}), sums);
  EXPECT_EQ(read_as(bare, {.dice = "2d4", .counts = true}), sums);
  EXPECT_EQ(read_as(",,1,2,3,4\n,1,1,2,3,4\n,2,5,6,7,8\n,3,9,10,11,12\n,4,13,14,15,16\n,Total,28,32,36,40\n"
                    "Counted by Ann\nChecked by Bob\n",
                    {.dice = "2d4"}),
            sums);
  EXPECT_THAT(read_as(labelled), HasSubstr(":3: this is a square of counts; pass --dice 2d4"));
  EXPECT_THAT(read_as(labelled, {.dice = "d4", .counts = true}),
              HasSubstr("{ 1, 5, 9, 13 } { 2, 6, 10, 14 }"));
  EXPECT_THAT(read_as(bare, {.counts = true}), HasSubstr("pass --dice 2d4"));
  EXPECT_THAT(read_as("1 5 5 5\n2 6 6 6\n3 7 7 7\n4 8 8 8\n", {.counts = true}),
              HasSubstr("d4 { 5, 6, 7, 8 }"));
}

TEST(DiceLog, TheDieKeptWithAdvantageIsNoThirdDie) {
  EXPECT_THAT(read_as("a,b,kept\n" + repeated_lines("6,1,6\n1,6,6\n1,1,1\n", 5)), HasSubstr("2d6 61 16 11"));
  EXPECT_THAT(read_as("a,b,c\n" + repeated_lines("6,1,6\n1,6,1\n1,1,1\n", 5)), HasSubstr("3d6 616 161"));
}

TEST(DiceLog, ALongRunOfRollsOnOneLine) {
  EXPECT_TRUE(read_as(repeated_lines("3 1 4 1 5 6 2 ", 3001)) ==
              "d6" + repeated_lines(" 3 1 4 1 5 6 2", 3001));
}

TEST(DiceLog, GroupsAndFilters) {
  const char* const text = "who,die,roll\nAnn,d20,17\nAI,d6,6\nai,d20,20\nANN,d20,2\nAI,d20,9\n";
  EXPECT_THAT(read_as(text), HasSubstr("mixes the dice d20, d6; pick one kind with --where 'die=d20'"));
  EXPECT_EQ(read_as(text, {.by = "Who", .where = "die=D20"}), "d20 Ann:17 ai:20 Ann:2 ai:9");
  EXPECT_THAT(read_as("sides,roll\n6,1\n20,17\n6,6\n"), HasSubstr("--where 'sides=6'"));
  EXPECT_EQ(read_as("sides,roll\n6,1\n20,3\n6,6\n", {.where = "sides=20"}), "d20 3");
  EXPECT_THAT(read_as(text, {.by = "player"}),
              HasSubstr("no column is called 'player'; give a number or one of: who, die, roll"));
}

TEST(DiceLog, TablesOfCounts) {
  const std::string expected = "d4 { 1200, 7, 0, 9 }";
  EXPECT_EQ(read_as("Face,Count,Expected\n1,\"1,200\",304\n2,7,304\n3,0,304\n4,9,304\nTotal,1216,\n"),
            expected);
  for (const char* text : {"4 9\n1 1200\n2 7\n", "1200 1\n7 2\n0 3\n9 4\n", "1200\n7\n0\n9\n", "1200,7,0,9\n",
                           "face,1,2,3,4\nseen,1200,7,0,9\n"}) {
    EXPECT_EQ(read_as(text, {.counts = true}), expected) << text;
  }
  for (const std::string header : {"Face,Times rolled", "Result,Rolls", "Side,n", "Roll,Number of rolls"}) {
    EXPECT_EQ(read_as(header + "\n4,9\n3,0\n2,7\n1,1200\n"), expected) << header;
  }
  EXPECT_THAT(read_as("Number,Rolls\n1,2\n2,4\n3,1\n4,3\n"), HasSubstr("pass --counts"));
  EXPECT_THAT(read_as("1,2,3,4,5,6\n4,2,6,1,3,3\n"), HasSubstr("pass --counts"));
  EXPECT_EQ(read_as("a,b,count\n1,1,5\n1,2,6\n2,1,7\n2,2,8\n"), "2d2 { 5, 13, 8 }");
  EXPECT_EQ(read_as("hits,freq\n0,5\n1,6\n2+,7\n", {.dice = "4d6>=5"}), "4d6>=5 { 5, 6, 7 }");
  EXPECT_THAT(read_as("1,12\n2,9\n3,20\n4,11\n"), HasSubstr("pass --counts"));
  EXPECT_THAT(read_as("face,count\n1,3\n2,-1\n"), HasSubstr("log.csv:3: '-1' is not a count"));
}

TEST(DiceLog, ASevenOnASixSidedDieIsReportedWithItsLine) {
  const std::string rolls = repeated_lines("3\n1\n6\n2\n5\n4\n", 10);
  for (const char* dice : {"", "d6"}) {
    for (const char* stray : {"7", "8", "0", "66", "-2"}) {
      EXPECT_THAT(read_as(rolls + stray + "\n" + rolls, {.dice = dice}),
                  HasSubstr(std::string("log.csv:61: ") + stray))
          << dice;
    }
    EXPECT_THAT(read_as(repeated_lines(rolls, 100) + "7\n", {.dice = dice}), HasSubstr("log.csv:6001: 7"));
  }
  EXPECT_THAT(read_as("1,2\n7,3\n6,6\n", {.dice = "2d6"}), HasSubstr("log.csv:2: 7 is not a face of 2d6"));
}

TEST(DiceLog, NoSlipIsDroppedInSilence) {
  const std::string rows = repeated_lines("3,1\n6,2\n1,6\n", 10);
  EXPECT_THAT(read_as("x,3\n" + rows), HasSubstr("log.csv:1: 'x' is not a roll"));
  EXPECT_THAT(read_as("roll\ninf\n6\n1\n"), HasSubstr("log.csv:2: 'inf' is not a roll"));
  EXPECT_THAT(read_as("face,count\n,9\n2,8\n", {.dice = "d2"}), HasSubstr("log.csv:2: a die is missing"));
  EXPECT_THAT(read_as(rows + "2.5,1\n"), HasSubstr("log.csv:31: '2.5' is not a roll"));
  EXPECT_THAT(read_as(rows + "4\n" + rows), HasSubstr("log.csv:31: a die is missing"));
  EXPECT_THAT(read_as(rows + "4,1,2\n" + rows), HasSubstr("log.csv:31: this row has more numbers"));

  EXPECT_THAT(read_as("date,roll\n1 Jan,about 5\n2 Jan,1\n3 Jan,6\n"), HasSubstr("log.csv:2: 'about 5'"));
  EXPECT_THAT(read_as("face;n\n1;3.246\n2;3.449\n3;2.897\n4;2.841\n"), HasSubstr("n (not whole numbers)"));

  const test::ScratchFolder folder;
  const LogReading reading =
      read_dice_log(os::open_file(folder.write("log.csv", "Title\ndate,roll\nMon,1\nTue,?\n\nWed,6\n")))
          .reading;
  EXPECT_THAT(reading.ignored_columns, testing::ElementsAre("date (not whole numbers)"));
  ASSERT_EQ(reading.skipped.size(), 3);
  EXPECT_THAT(reading.skipped[1].first_lines, testing::ElementsAre(4));
}

TEST(DiceLog, AsksRatherThanGuesses) {
  EXPECT_THAT(read_as(repeated_lines("7\n2\n12\n6\n8\n", 4)), HasSubstr("--dice 2d6"));
  EXPECT_THAT(read_as(repeated_lines("0\n9\n4\n2\n", 9)), HasSubstr("--zero-based"));
  EXPECT_THAT(read_as(repeated_lines("1,20\n6,9\n3,14\n", 20)), HasSubstr("--column"));
  EXPECT_THAT(read_as("1,2,3\n4,5,6\n3,3,1\n", {.dice = "2d6"}), HasSubstr("each row has 3 dice"));
  EXPECT_THAT(read_as("17,3\n4,20\n9,9\n", {.dice = "2d20kh1"}), HasSubstr("pass --dice 2d20,"));
  EXPECT_THAT(read_as("Ann,Bob\n17,22\n4,9\n", {.dice = "d20"}), HasSubstr("pick with --column"));
  EXPECT_THAT(read_as("3\n0\n", {.dice = "d10"}), HasSubstr("--zero-based"));
  EXPECT_THAT(read_as("a,b\n"), HasSubstr("no rolls"));
  EXPECT_THAT(read_as(""), HasSubstr("no rolls"));
}

TEST(DiceLog, APublicLogOfALoadedDieFoolsTheNaiveTestOfPairs) {
  const auto path = test::shared_data_path("dice/d20_wizdice.csv");
  if (!path) GTEST_SKIP() << "no shared data";
  const std::vector<std::uint16_t> rolls = read_dice_log(os::open_file(*path)).log.throws.totals;
  ASSERT_EQ(rolls.size(), 8300);
  std::vector<std::uint64_t> pairs(400);
  for (std::size_t i = 1; i < rolls.size(); ++i) ++pairs[20 * rolls[i - 1] + rolls[i]];
  EXPECT_NEAR(stats::uniform_chi_square(pairs).p(), 5.4e-15, 0.05e-15);
}

TEST(DiceLog, ALineThatRecursIsReadAsItWasAtFirst) {
  const std::string head = "who,die1,die2,sum\n";
  const std::string lines = "Ann,6,6,12\nBo,1,1,2\nann,4,5,9\nBo,NA,NA\n";
  EXPECT_EQ(read_as(head + repeated_lines(lines, 1500), {.by = "who"}),
            "2d6" + repeated_lines(" Ann:66 Bo:11 Ann:45", 1500));
  const test::ScratchFolder folder;
  const std::string path =
      folder.write("log.csv", head + repeated_lines(lines, 1500) + repeated_lines("Bo,1,3,5\n", 3));
  EXPECT_THAT(read_dice_log(os::open_file(path)).reading.notes,
              testing::Contains(HasSubstr("line 6002, 6003, 6004.")));
}

TEST(DiceLog, AWorkbookWithDatesFormulasAndSeveralSheets) {
  const std::string path = test::source_path("tests/io/rolls.xlsx");
  EXPECT_EQ(log_summary(path, {}), "2d6 65 13 44 26");
  EXPECT_EQ(log_summary(path, {.dice = "2d6", .columns = {"total"}}), "2d6 11 4 8 8");
  EXPECT_THAT(log_summary(path, {.dice = "d6", .sheet = "slips"}),
              HasSubstr("rolls.xlsx:4: 7 cannot be rolled"));
  EXPECT_EQ(log_summary(test::source_path("tests/io/inline_strings.xlsx"), {.columns = {"Roll"}}),
            "d6 6 1 3");
  const test::ScratchFolder folder;
  EXPECT_THAT(log_summary(folder.write("text.xlsx", "1,2\n"), {}), HasSubstr("not an .xlsx workbook"));
  const std::string bytes = os::read_file(path, 1 << 20);
  EXPECT_THAT(log_summary(folder.write("cut.xlsx", bytes.substr(0, bytes.size() / 2)), {}),
              HasSubstr("cut off"));
  std::string huge = bytes;
  for (std::size_t entry = 0; (entry = huge.find("PK\1\2", entry + 1)) != huge.npos;) huge[entry + 27] = 0x40;
  EXPECT_THAT(log_summary(folder.write("huge.xlsx", huge), {}), HasSubstr("over the limit of 1 GiB"));
}

}  // namespace
}  // namespace oddsmith::io
