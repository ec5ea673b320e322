#include "oddsmith/random/float_math.h"

#include <gtest/gtest.h>

#include <bit>

namespace oddsmith::float_math {
namespace {

void expect_within_ulps(float actual, double exact, int ulps, float input) {
  const auto expected = static_cast<float>(exact);
  if (std::isnan(expected)) {
    ASSERT_TRUE(std::isnan(actual)) << input;
  } else if (actual != expected) {
    const std::int64_t apart =
        std::int64_t{std::bit_cast<std::int32_t>(actual)} - std::bit_cast<std::int32_t>(expected);
    ASSERT_LE(std::abs(apart), ulps) << input << ": " << actual << " for " << expected;
  }
}

TEST(FloatMath, ExpAndLogFollowLibmOverAllExponents) {
  for (std::uint64_t bits = 0; bits < 1ULL << 32 && !HasFailure(); bits += 4096 + (bits & 1) * 3 + 1) {
    const auto x = std::bit_cast<float>(static_cast<std::uint32_t>(bits));
    expect_within_ulps(exp(x), std::exp(double{x}), 2, x);
    expect_within_ulps(log(x), std::log(double{x}), 2, x);
  }
  EXPECT_EQ(exp(0), 1);
  EXPECT_EQ(exp(-INFINITY), 0);
  EXPECT_EQ(exp(INFINITY), INFINITY);
  EXPECT_EQ(log(1), 0);
  EXPECT_EQ(log(INFINITY), INFINITY);
}

TEST(FloatMath, PowFollowsLibmAndIsExactOnWholeNumbers) {
  for (const float x :
       {0.0F, 1e-42F, 1e-9F, 0.3F, 0.999F, 1.0F, 1.7F, 10.0F, 3e38F, INFINITY, -1.0F, -2.5F, NAN}) {
    for (const float y : {0.0F, 0.01F, 0.5F, 1.0F, 2.0F, 3.0F, 7.3F, 90.0F, 1e30F, -1.0F, -4.0F, -33.3F}) {
      expect_within_ulps(pow(x, y), std::pow(double{x}, double{y}), 1, x);
    }
  }
  for (int base = -9; base <= 10; ++base) {
    for (int power = 0; power <= 7; ++power) EXPECT_EQ(pow(base, power), std::pow(base, power));
  }
}

TEST(FloatMath, NormalInvertsTheNormalDistribution) {
  for (std::uint32_t rank = 0; rank < 1U << 23; rank += 1 + rank / 64) {
    const double lower_tail = (rank + 0.5) * 0x1p-24;
    const std::uint32_t word = (rank << 8) ^ 0x80000000U;
    EXPECT_NEAR(std::erfc(-normal(word) / std::sqrt(2.0)) / 2, lower_tail, lower_tail * 1e-4);
    EXPECT_EQ(normal(~word), -normal(word));
  }
}

}  // namespace
}  // namespace oddsmith::float_math
