#include "oddsmith/io/sheet/number_format.h"

#include <gtest/gtest.h>

namespace oddsmith::io {
namespace {

// The dates are from Python's datetime.
TEST(NumberFormat, DatesAndTimesAreInIsoForm) {
  EXPECT_EQ(NumberFormat("yyyy-mm-dd").text_of("45717", false), "2025-03-01");
  EXPECT_EQ(NumberFormat("[$-409]d\\-mmm;@").text_of("44255", true), "2025-03-01");
  EXPECT_EQ(NumberFormat("MMMM").text_of("45717", false), "2025-03-01");
  EXPECT_EQ(NumberFormat::built_in(22).text_of("45717.770833333336", false), "2025-03-01 18:30:00");
  EXPECT_EQ(NumberFormat("h:mm AM/PM").text_of("0.75", false), "18:00:00");
  EXPECT_EQ(NumberFormat("[h]:mm").text_of("1.5", false), "36:00:00");
  EXPECT_EQ(NumberFormat::built_in(14).text_of("1e300", false), "a date out of range");
}

TEST(NumberFormat, NumbersKeepTheirDigitsAndTheirUnits) {
  EXPECT_EQ(NumberFormat::built_in(9).text_of("7.0000000000000007E-2", false), "7%");
  EXPECT_EQ(NumberFormat("0%").text_of("0.00125", false), "0.125%");
  EXPECT_EQ(NumberFormat("General").text_of("0.30000000000000004", false), "0.3");
  EXPECT_EQ(NumberFormat("#,##0_);[Red](#,##0)").text_of("1200", false), "1200");
  EXPECT_EQ(NumberFormat("0.0 \"days\"").text_of("5", false), "5 days");
  EXPECT_EQ(NumberFormat("\"1 in \"0").text_of("50", false), "1 in 50");
  EXPECT_EQ(NumberFormat("0\\%").text_of("20", false), "20%");
}

}  // namespace
}  // namespace oddsmith::io
