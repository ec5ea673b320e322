#include "oddsmith/random/double_math.h"

#include <gtest/gtest.h>

#include <vector>

#include "oddsmith/random/splitmix64.h"

namespace oddsmith {
namespace {

TEST(DoubleMath, AgreesWithLibm) {
  SplitMix64 random(1);
  for (int i = 0; i < 100'000; ++i) {
    const double x = std::ldexp(2 * unit_double(random) - 1, -(i % 30)) * 700;
    const double power = std::exp(x);
    ASSERT_NEAR(portable_exp(x), power, power * 0x1p-51) << x;
    ASSERT_NEAR(portable_log(power), std::log(power), std::abs(std::log(power)) * 0x1p-51) << power;
  }
  EXPECT_EQ(portable_exp(0), 1);
  EXPECT_EQ(portable_exp(-HUGE_VAL), 0);
  EXPECT_EQ(portable_exp(710), HUGE_VAL);
  EXPECT_DOUBLE_EQ(portable_log(5e-324), std::log(5e-324));
}

TEST(DoubleMath, NormalDrawsFollowTheBellCurve) {
  SplitMix64 random(1);
  std::vector<double> draws(400'000);
  for (double& draw : draws) draw = standard_normal(random);
  for (const double z : {-3.5, -2.0, -1.0, 0.0, 0.5, 1.5, 3.0}) {
    const double expected = std::erfc(z / std::sqrt(2.0)) / 2 * 400'000;
    double above = 0;
    for (const double draw : draws) above += draw > z;
    EXPECT_NEAR(above, expected, 5 * std::sqrt(expected * (1 - expected / 400'000))) << z;
  }
}

}  // namespace
}  // namespace oddsmith
