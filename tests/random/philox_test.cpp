#include "oddsmith/random/philox.h"

#include <Random123/philox.h>
#include <gtest/gtest.h>

namespace oddsmith {
namespace {

TEST(Philox, GivesThePublishedWordsForZero) {
  EXPECT_EQ(philox({}, {}), (PhiloxWords{0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8}));
}

TEST(Philox, AgreesWithRandom123) {
  PhiloxWords words = {1, 2, 3, 4};
  for (std::uint32_t i = 0; i < 1000; ++i) {
    const auto expected = r123::Philox4x32()({{words[0], words[1], words[2], words[3]}}, {{i, ~i}});
    words = philox(words, {i, ~i});
    ASSERT_EQ(words, (PhiloxWords{expected[0], expected[1], expected[2], expected[3]}));
  }
}

}  // namespace
}  // namespace oddsmith
