#include <gmock/gmock.h>

#include "oddsmith/formula/lexer.h"
#include "tests/formula/small_world.h"

namespace oddsmith::formula {
namespace {

std::string mistake_in(std::string_view text, bool is_effect = false) {
  Vocabulary names = small_vocabulary();
  try {
    is_effect ? void(parse_effect(text, names, {})) : void(parse_formula(text, names, {}));
  } catch (const FormulaError& error) {
    return error.what();
  }
  return "";
}

TEST(Parser, OperatorsBindInTheDocumentedOrder) {
  const std::pair<const char*, float> cases[] = {
      {"1 + 2 * 3", 7},      {"8 - 3 - 2", 3},   {"8 / 4 / 2", 1},
      {"-2 * -3", 6},        {"2 - -1", 3},      {"1 + 1 < 3", 1},
      {"not 1 > 2", 1},      {"not 0 and 0", 0}, {"1 or 0 and 0", 1},
      {"(1 or 0) and 0", 0}, {"not not 5", 1},   {".5e1 + 1.", 6},
      {"true + true", 2},    {"2 and -3", 1},    {"1\n+\t1", 2},
      {"3 × 2 − 1 ≥ 5", 1},  {"怒り * 4", 1},    {"4 * count('walk away', any, fred)", 1}};
  QuarterWorld value;
  for (const auto& [text, expected] : cases) EXPECT_EQ(value(text), expected) << text;
}

TEST(Parser, MarksThePlaceAndSuggestsTheName) {
  EXPECT_EQ(mistake_in("怒り + tempre[self]"),
            "unknown name 'tempre'; did you mean 'temper'?\n"
            "    怒り + tempre[self]\n"
            "         ^^^^^^");
}

TEST(Parser, NamesTheCauseOfEachMistake) {
  const std::pair<const char*, const char*> cases[] = {{"", "the formula ends"},
                                                       {"1 +", "the formula ends"},
                                                       {"(1", "expected ')'"},
                                                       {"1 2", "expected an operator"},
                                                       {"Tension", "did you mean 'tension'"},
                                                       {"sqr(2)", "did you mean 'sqrt'"},
                                                       {"temper[slef]", "did you mean 'self'"},
                                                       {"count(puch)", "did you mean 'punch'"},
                                                       {"is(self, mael)", "did you mean 'male'"},
                                                       {"temper", "like temper[self]"},
                                                       {"temper(self)", "indices go in [ ]"},
                                                       {"affection[self]", "belongs to a pair"},
                                                       {"tension[self]", "belongs to the world"},
                                                       {"temper[target]", "only in an option with 'among'"},
                                                       {"temper[any]", "'any' can only"},
                                                       {"clamp(1, 2)", "clamp(x, low, high)"},
                                                       {"count(punch, self)", "wrong number of arguments"},
                                                       {"0 < tension < 1", "do not chain"},
                                                       {"tension = 1", "write '=='"},
                                                       {"1 && 1", "write 'and'"},
                                                       {"2 ^ 2", "pow(x, y)"},
                                                       {"2 ** 2", "pow(x, y)"},
                                                       {"1 AND 1", "lower case"},
                                                       {"self.temper", "temper[self]"},
                                                       {"1e39", "32-bit"},
                                                       {"roll(1001, 6)", "1000 dice"},
                                                       {"draw(crit)", "whole right side"}};
  for (const auto& [text, cause] : cases) EXPECT_THAT(mistake_in(text), testing::HasSubstr(cause)) << text;
  EXPECT_THAT(mistake_in("tension = draw(crit) + 1", true), testing::HasSubstr("whole right side"));
  EXPECT_THAT(mistake_in("fred = 1", true), testing::HasSubstr("only a variable"));
  EXPECT_EQ(mistake_in("tension = draw(crit)", true), "");
}

TEST(Parser, TakesLongRowsOfTerms) {
  const auto repeated = [](std::string_view piece, int times) {
    std::string text;
    for (int i = 0; i < times; ++i) text += piece;
    return text;
  };
  QuarterWorld value;
  EXPECT_EQ(value("7" + repeated(" - 1", 49'999)), -49'992);
  EXPECT_EQ(value("0" + repeated(" + 2 * 3 - 1 - 1", 2000) + " == 8000"), 1);
  EXPECT_EQ(value("3" + repeated(" / 2 * 4 / 2", 2000) + " + 1"), 4);
  EXPECT_EQ(value(repeated("1 and ", 2000) + "0" + repeated(" or 0", 2000)), 0);
  EXPECT_EQ(value(repeated("0 or ", 2000) + "1"), 1);
  EXPECT_THAT(mistake_in(repeated("1+", 100'000) + "1"), testing::HasSubstr("50000 terms in a row"));
}

TEST(Parser, RefusesEveryKindOfDeepNestingInAFewLines) {
  for (const std::string_view piece : {"(", "-", "not ", "abs(", "1/"}) {
    std::string text;
    for (int i = 0; i < 100'000; ++i) text += piece;
    const std::string mistake = mistake_in(text + "1");
    EXPECT_THAT(mistake, testing::HasSubstr("nested more than 1000 deep")) << piece;
    EXPECT_LT(mistake.size(), 400U);
  }
}

}  // namespace
}  // namespace oddsmith::formula
