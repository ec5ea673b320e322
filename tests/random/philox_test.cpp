#include "oddsmith/random/philox.h"

#include <gtest/gtest.h>

namespace oddsmith {
namespace {

TEST(Philox, GivesThePublishedWords) {
  EXPECT_EQ(philox({}, {}), (PhiloxWords{0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8}));
  EXPECT_EQ(philox({0x243f6a88, 0x85a308d3, 0x13198a2e, 0x03707344}, {0xa4093822, 0x299f31d0}),
            (PhiloxWords{0xd16cfe09, 0x94fdcceb, 0x5001e420, 0x24126ea1}));
}

// The words are what Random123's Philox4x32 makes of the same chain.
TEST(Philox, AgreesWithRandom123) {
  PhiloxWords words = {1, 2, 3, 4};
  for (std::uint32_t i = 0; i < 1000; ++i) words = philox(words, {i, ~i});
  EXPECT_EQ(words, (PhiloxWords{0x1458465e, 0xf2425a3d, 0x4579a6be, 0xf4707a70}));
}

}  // namespace
}  // namespace oddsmith
