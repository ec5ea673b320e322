#include "oddsmith/ink/engine_random.h"

#include <gtest/gtest.h>

#include <climits>

namespace oddsmith::ink {
namespace {

TEST(DotnetRandom, GivesWhatSystemRandomGives) {
  using Three = std::array<std::int32_t, 3>;
  const auto first_three = [](std::int32_t seed) {
    DotnetRandom random(seed);
    return Three{random.next(), random.next(), random.next()};
  };
  EXPECT_EQ(first_three(0), (Three{1559595546, 1755192844, 1649316166}));
  EXPECT_EQ(first_three(42), (Three{1434747710, 302596119, 269548474}));
  EXPECT_EQ(first_three(-7), (Three{822959691, 1871007331, 1419354884}));
  EXPECT_EQ(first_three(161803399), (Three{613510103, 1016357251, 1046844936}));
  EXPECT_EQ(first_three(2000000000), (Three{224431583, 2141996799, 1553033465}));
  EXPECT_EQ(first_three(INT_MIN), (Three{1559595546, 1755192844, 1649316172}));
}

}  // namespace
}  // namespace oddsmith::ink
