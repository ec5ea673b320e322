#include "oddsmith/report/text/text.h"

#include <gtest/gtest.h>

namespace oddsmith::report {
namespace {

TEST(Text, ARareShareNeverShowsAsZeroOrCertain) {
  EXPECT_EQ(percent(0), "0.00%");
  EXPECT_EQ(percent(0.647), "64.70%");
  EXPECT_EQ(percent(1.2e-5), "0.0012%");
  EXPECT_EQ(percent(1 - 1.2e-5), "99.9988%");
}

TEST(Text, CountsAndOdds) {
  EXPECT_EQ(counted(1, "thread"), "1 thread");
  EXPECT_EQ(counted(5'000'000'000, "thread"), "5,000,000,000 threads");
  EXPECT_EQ(one_in(2.755032e-4), "1 in 3,630");
  EXPECT_EQ(one_in(0.4), "1 in 2.5");
  EXPECT_EQ(bar(0.5, 3), "█▌");
}

TEST(Text, TablesAlignAnyScriptAndReplaceControlCharacters) {
  TextTable table("lr", 0);
  table.add({"怒り", "1"});
  table.add({"é\x1b", "22"});
  EXPECT_EQ(table.text(), "怒り   1\né\ufffd    22\n");
}

}  // namespace
}  // namespace oddsmith::report
