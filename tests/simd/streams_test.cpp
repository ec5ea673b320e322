#include "oddsmith/simd/streams.h"

#include <set>

#include "tests/support/each_target.h"

namespace oddsmith::simd {
namespace {

constexpr DrawAddress some_address = {.phase = 2, .site = 7, .round = 1, .moment = 9};

// The rand_xoshiro crate tests against the same outputs of the authors' C code.
TEST(LaneStream, IsXoshiro128PlusPlus) {
  LaneStream stream;
  for (std::uint32_t i = 0; i < 4; ++i) stream.state[i][3] = i + 1;
  for (const std::uint32_t expected : {641U, 1573767U, 3222811527U, 3517856514U, 836907274U, 4247214768U}) {
    EXPECT_EQ(stream.next(3), expected);
  }
}

TEST(Streams, EveryTargetGivesTheScalarWords) {
  test::on_each_target([] {
    std::array<std::uint32_t, stream_block> words{};
    fill_lane_stream(5, 1ULL << 40, some_address, words);
    LaneStream stream(5, 1ULL << 40, some_address);
    for (std::size_t i = 0; i < stream_block; ++i) ASSERT_EQ(words[i], stream.next(i % stream_lanes)) << i;

    const std::uint64_t first = (1ULL << 32) - 1001;  // The thread number carries into its upper word.
    fill_keyed_words(~0ULL, first, some_address, words);
    for (std::size_t i = 0; i < stream_block; ++i)
      ASSERT_EQ(words[i], keyed_word(~0ULL, first + i, some_address));
  });
}

TEST(Draws, NoTwoBitsOfAnAddressOverlap) {
  const std::pair<std::uint32_t DrawAddress::*, int> fields[] = {
      {&DrawAddress::phase, 3},   {&DrawAddress::site, 16}, {&DrawAddress::round, 8},
      {&DrawAddress::moment, 21}, {&DrawAddress::actor, 9}, {&DrawAddress::target, 9}};
  std::set<std::uint32_t> words = {keyed_word(1, 0, {})};
  for (const auto& [field, bits] : fields) {
    for (int bit = 0; bit < bits; ++bit) {
      DrawAddress address;
      address.*field = 1U << bit;
      EXPECT_TRUE(words.insert(keyed_word(1, 0, address)).second);
    }
  }
}

TEST(Targets, AnUnknownNameIsRefused) { EXPECT_THROW(select_target("mmx"), std::invalid_argument); }

}  // namespace
}  // namespace oddsmith::simd
