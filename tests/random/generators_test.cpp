#include <gtest/gtest.h>

#include <random>
#include <vector>

#include "oddsmith/random/pcg32.h"
#include "oddsmith/random/philox_generator.h"
#include "oddsmith/random/sfc64.h"
#include "oddsmith/random/splitmix64.h"
#include "oddsmith/random/xoshiro256.h"

namespace oddsmith {
namespace {

using Words = std::vector<std::uint64_t>;

template <class Generator>
Words next_words(Generator generator, std::size_t count) {
  Words words(count);
  for (std::uint64_t& word : words) word = generator();
  return words;
}

TEST(SplitMix64, GivesThePublishedFirstWord) { EXPECT_EQ(SplitMix64(0)(), 0xE220A8397B1DCDAF); }

TEST(Xoshiro256StarStar, GivesTheReferenceWords) {
  Xoshiro256StarStar generator(0);
  EXPECT_EQ(next_words(SplitMix64(0), 4)[3], generator.state()[3]);
  ASSERT_TRUE(generator.set_state({1, 2, 3, 4}));
  EXPECT_FALSE(generator.set_state({}));
  EXPECT_EQ(next_words(generator, 6),
            (Words{11520, 0, 1509978240, 1215971899390074240, 1216172134540287360, 607988272756665600}));
}

TEST(Pcg32, GivesThePublishedWordsAndAgreesWithPcgCpp) {
  EXPECT_EQ(next_words(Pcg32(42, 54), 3), (Words{0xa15c02b7, 0x7b47f409, 0xba1d3330}));
  EXPECT_EQ(next_words(Pcg32(7), 1000).back(), 0x43665d18);
  EXPECT_EQ(next_words(Pcg32(UINT64_MAX, UINT64_MAX), 1000).back(), 0x134915ea);
  EXPECT_FALSE(Pcg32(1).set_state({1, 2}));
}

// NumPy's SFC64, from the state (42, 42, 42, 1), after twelve words.
TEST(Sfc64, AgreesWithNumPy) {
  EXPECT_EQ(next_words(Sfc64(42), 3), (Words{0x8523e80b9315250f, 0x6eed2e597dc42594, 0x69a1dd05569574be}));
}

TEST(PhiloxGenerator, WalksTheCounterOfItsStream) {
  EXPECT_EQ(next_words(PhiloxGenerator(0), 4), (Words{0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8}));
  PhiloxGenerator generator(0x200000001, 0x400000003);
  generator.discard(4 * 0x600000005 + 3);
  // Random123's words for the counters (5, 6, 3, 4) and (6, 6, 3, 4), under the key (1, 2).
  EXPECT_EQ(next_words(generator, 3), (Words{0x43da71e4, 0xd8f9c069, 0x0a5a1820}));
}

template <class Generator>
class EveryGenerator : public testing::Test {};
using Generators = testing::Types<SplitMix64, Xoshiro256StarStar, Pcg32, Sfc64, PhiloxGenerator>;
TYPED_TEST_SUITE(EveryGenerator, Generators);

TYPED_TEST(EveryGenerator, ContinuesFromASavedState) {
  static_assert(std::uniform_random_bit_generator<TypeParam>);
  TypeParam original(5);
  for (int drawn = 0; drawn < 6; ++drawn, original()) {
    TypeParam restored(6);
    ASSERT_TRUE(restored.set_state(original.state()));
    EXPECT_EQ(next_words(restored, 9), next_words(original, 9));
  }
}

}  // namespace
}  // namespace oddsmith
