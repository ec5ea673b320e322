#include "oddsmith/battery/keys.h"

#include <gtest/gtest.h>

#include "tests/battery/streams.h"

namespace oddsmith::battery {
namespace {

TEST(KeyBuffer, SortsAndCountsLikeTheStandardLibraryHoweverUnevenTheKeys) {
  KeyBuffer buffer;
  for (const std::size_t count : {0, 1, 2, 3, 1000, 16'384, 70'000}) {
    for (const auto& [key_bits, mask] : {std::pair{64U, ~0ULL},
                                         {24U, 0xFFFFFFULL},
                                         {3U, 7ULL},
                                         {64U, 0xFFFFULL},
                                         {64U, 0xF0000000000FFFFFULL},
                                         {32U, 0ULL}}) {
      auto keys = random_words(count);
      for (std::uint64_t& key : keys) key &= mask;
      std::ranges::copy(keys, buffer.resize(count).begin());
      const std::uint64_t repeats = buffer.count_repeats(count);

      const auto sorted = buffer.resize(count);
      std::ranges::copy(keys, sorted.begin());
      buffer.sort(key_bits);
      std::ranges::sort(keys);
      EXPECT_TRUE(std::ranges::equal(sorted, keys)) << count << " keys under " << mask;
      EXPECT_EQ(repeats, std::ranges::unique(keys).size()) << count << " keys under " << mask;
    }
  }
}

}  // namespace
}  // namespace oddsmith::battery
