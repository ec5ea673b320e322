#include <gtest/gtest.h>

#include "tests/formula/small_world.h"

namespace oddsmith::formula {
namespace {

// Each value is worked out by hand from the function's definition.
TEST(Evaluate, FunctionsFollowTheirDefinitions) {
  const std::pair<const char*, double> cases[] = {{"if(-2, 3, 4)", 3},
                                                  {"min(3, -1, 2) + max(3, 9, 2)", 8},
                                                  {"clamp(5, 0, 2) + abs(-1) + floor(-0.5)", 2},
                                                  {"sqrt(9) * log(exp(2)) * pow(-2, 3)", -48},
                                                  {"bsum(0.5, 0.5)", 2.0 / 3},
                                                  {"bdiff(0.5, 0.75)", -2.0 / 3},
                                                  {"bproduct(-0.75, 0.8)", -12.0 / 13},
                                                  {"bsum(1, -7)", 0},
                                                  {"blend(2, 6, -1) + 10 * blend(2, 6, 0.5)", 52},
                                                  {"nudge(0.5, -0.2)", 0.2},
                                                  {"compensatory(1, 3) + compensatory(10, 0, 0.7)", 9},
                                                  {"crucial(-0.5, 1)", 0},
                                                  {"crucial(-1, 1, 0.1)", -1},
                                                  {"crucial(-0.875, 9, 0.25)", 0}};
  QuarterWorld value;
  for (const auto& [text, expected] : cases)
    EXPECT_NEAR(value(text), expected, 2e-6 * (1 + std::abs(expected))) << text;
}

TEST(Evaluate, NanIsFalseAndNeverHidden) {
  QuarterWorld value;
  EXPECT_EQ(value("if(0 / 0, 1, 2)"), 2);
  for (const char* text :
       {"min(0 / 0, 1)", "max(1, 0 / 0)", "clamp(0, 0 / 0, 1)", "roll(2, 0)", "roll(-1, 6)"}) {
    EXPECT_TRUE(std::isnan(value(text))) << text;
  }
  EXPECT_EQ(value.evaluation("sqrt(-1) > 0").tested_nan, 1);
  EXPECT_EQ(value.evaluation("tension < 0 and sqrt(-1) > 0").tested_nan, 0);
}

TEST(Evaluate, RoundsHalfUp) {
  EXPECT_EQ(rounded(0.5F), 1);
  EXPECT_EQ(rounded(-1.5F), -1);
  EXPECT_EQ(rounded(0.49999997F), 0);
  EXPECT_EQ(rounded(8388609.0F), 8388609);
}

TEST(Evaluate, ExtremeWordsStayInsideTheRange) {
  EXPECT_LT(uniform_draw<float>(~0U, 10, 11), 11);
  EXPECT_EQ(uniform_draw<float>(0, 10, 11), 10);
  EXPECT_EQ(apply_random<float>(Kind::chance, ~0U, 1, 0), 1);
  EXPECT_EQ(apply_random<float>(Kind::chance, 0, 0, 0), 0);
  EXPECT_EQ(apply_random<float>(Kind::chance, 6, 1e-9F, 0), 0);  // 24 bits would make this 1.
  EXPECT_EQ(below(~0U, 6), 5);
}

// Five standard errors: a false alarm in a million.
TEST(Evaluate, RandomCallsHaveTheirMeansAndVariances) {
  const std::tuple<const char*, double, double> cases[] = {{"uniform(1, 4)", 2.5, 0.75},
                                                           {"normal(-1, 2)", -1, 4},
                                                           {"chance(0.2)", 0.2, 0.16},
                                                           {"roll(3, 6)", 10.5, 8.75}};
  QuarterWorld value;
  constexpr int draws = 20'000;
  for (const auto& [text, mean, variance] : cases) {
    double sum = 0, squares = 0;
    for (int i = 0; i < draws; ++i) {
      const double x = value(text) - mean;
      sum += x;
      squares += x * x;
    }
    EXPECT_NEAR(sum / draws, 0, 5 * std::sqrt(variance / draws)) << text;
    EXPECT_NEAR(squares / draws, variance, 5 * variance * std::sqrt(2.25 / draws)) << text;
  }
}

}  // namespace
}  // namespace oddsmith::formula
