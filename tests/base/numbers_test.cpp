#include "oddsmith/base/numbers.h"

#include <gtest/gtest.h>

namespace oddsmith {
namespace {

TEST(Numbers, CountsAsPeopleTypeThem) {
  EXPECT_EQ(parse_count("1000000"), 1'000'000U);
  EXPECT_EQ(parse_count("5e9"), 5'000'000'000U);
  EXPECT_EQ(parse_count(" 10M"), 10'000'000U);
  EXPECT_EQ(parse_count("1.1k"), 1100U);
  EXPECT_EQ(parse_count("1_000"), 1000U);
  EXPECT_EQ(parse_count("0xFF"), 255U);
  EXPECT_EQ(parse_count("18446744073709551615"), ~0ULL);
  for (const char* bad : {"", "-1", "1.5", "1e30", "nan", "ten", "1,5", "k", "18446744073709551616"}) {
    EXPECT_THROW(parse_count(bad), std::invalid_argument) << bad;
  }
}

TEST(Numbers, SizesArePowersOf1024) {
  EXPECT_EQ(parse_bytes("256M"), 256U << 20);
  EXPECT_EQ(parse_bytes("16GiB"), 16ULL << 30);
  EXPECT_EQ(parse_bytes("1e3"), 1000U);
  EXPECT_THROW(parse_bytes("lots"), std::invalid_argument);
}

TEST(Numbers, PercentagesAndFractions) {
  EXPECT_EQ(parse_number("0.6%"), 0.006);
  EXPECT_EQ(parse_number("+1e1 %"), 0.1);
  EXPECT_EQ(parse_probability("1/6"), 1.0 / 6);
  for (const char* bad : {"", "nan", "1/0", "%", "1 2", "+-1"}) {
    EXPECT_THROW(parse_number(bad), std::invalid_argument) << bad;
  }
  EXPECT_THROW(parse_probability("101%"), std::invalid_argument);
}

}  // namespace
}  // namespace oddsmith
