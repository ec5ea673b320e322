#include "oddsmith/random/uniform.h"

#include <gtest/gtest.h>

#include "oddsmith/random/splitmix64.h"
#include "tests/support/scripted_generator.h"

namespace oddsmith {
namespace {

using Scripted32 = test::ScriptedGenerator<0, UINT32_MAX>;
using Scripted64 = test::ScriptedGenerator<>;

TEST(Uniform, WordsComeFromGeneratorsOfAnyRange) {
  Scripted32 narrow({0x01234567, 0x89abcdef});
  EXPECT_EQ(uniform_word64(narrow), 0x0123456789abcdef);
  Scripted64 wide({0x0123456789abcdef});
  EXPECT_EQ(uniform_word32(wide), 0x01234567);
  // 1 to 70,000 holds 16 whole bits; values past them are drawn again.
  test::ScriptedGenerator<1, 70000> odd({0x1235, 0x10001, 0x10000});
  EXPECT_EQ(uniform_word32(odd), 0x1234ffff);
  EXPECT_EQ(odd.unused(), 0);
}

TEST(Uniform, BelowRedrawsExactlyTheBiasedWords) {
  // 2^32 mod 3 and 2^64 mod (2^32 + 1) are both 1, so only a product whose low half is 0 is redrawn.
  Scripted32 narrow({0, 0xaaaaaaab, UINT32_MAX});
  EXPECT_EQ(uniform_below(narrow, 3), 2);  // 3 × 0xaaaaaaab has the low half 1
  EXPECT_EQ(narrow.unused(), 1);
  Scripted64 wide({0, UINT64_MAX});
  EXPECT_EQ(uniform_below(wide, 0x100000001), 0x100000000);
}

TEST(Uniform, BelowHasNoBiasWhereModuloWould) {
  SplitMix64 generator(1);
  for (const std::uint64_t bound : {3ULL << 30, 3ULL << 62}) {
    int multiples_of_three = 0;
    int first_third = 0;
    for (int i = 0; i < 30000; ++i) {
      const std::uint64_t value = uniform_below(generator, bound);
      multiples_of_three += value % 3 == 0;
      first_third += value < bound / 3;
    }
    EXPECT_NEAR(multiples_of_three, 10000, 410);  // five standard deviations; a biased draw gives 15,000
    EXPECT_NEAR(first_third, 10000, 410);
  }
}

TEST(Uniform, BetweenReachesBothEnds) {
  Scripted64 generator({1ULL << 32, UINT64_MAX, 0, UINT64_MAX});
  EXPECT_EQ(uniform_between(generator, -3, 3), -3);
  EXPECT_EQ(uniform_between(generator, -3, 3), 3);
  EXPECT_EQ(uniform_between(generator, INT64_MIN, INT64_MAX), INT64_MIN);
  EXPECT_EQ(uniform_between(generator, INT64_MIN, INT64_MAX), INT64_MAX);
}

TEST(Uniform, FractionsIncludeZeroAndExcludeOne) {
  Scripted64 generator({0, UINT64_MAX, 0, UINT64_MAX});
  EXPECT_EQ(unit_double(generator), 0);
  EXPECT_EQ(unit_double(generator), 1 - 0x1p-53);
  EXPECT_EQ(unit_float(generator), 0);
  EXPECT_EQ(unit_float(generator), 1 - 0x1p-24F);
}

TEST(Uniform, TheProductByHalvesIsTheWideProduct) {
  SplitMix64 generator(2);
  for (int i = 0; i < 1000; ++i) {
    const std::uint64_t a = i == 0 ? UINT64_MAX : generator();
    const std::uint64_t b = i == 0 ? UINT64_MAX : generator();
    ASSERT_EQ(detail::multiply_by_halves(a, b).high, (static_cast<__uint128_t>(a) * b) >> 64);
  }
}

}  // namespace
}  // namespace oddsmith
