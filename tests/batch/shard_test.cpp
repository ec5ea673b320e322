#include <gmock/gmock.h>

#include "oddsmith/batch/digest.h"
#include "oddsmith/batch/shard.h"
#include "tests/support/program.h"
#include "tests/support/shard_bytes.h"

namespace oddsmith::batch {
namespace {

using test::parse_shard;
using test::shard_bytes;

TEST(BatchShard, NoCutOrFlippedBitGoesUnnoticed) {
  const Shard shard{"hash", 1, 2, 3, {{{4, {5, 1ULL << 50}}, 7}}};
  const std::string bytes = shard_bytes({shard, {"tally"}});
  EXPECT_EQ(shard_bytes(parse_shard(bytes)), bytes);
  for (std::size_t at = 0; at < bytes.size(); ++at) {
    EXPECT_THAT([&] { parse_shard(bytes.substr(0, at)); },
                testing::ThrowsMessage<std::invalid_argument>(testing::HasSubstr("cut off")));
    for (int bit = 0; bit < 8; ++bit) {
      std::string flipped = bytes;
      flipped[at] ^= 1 << bit;
      EXPECT_THROW(parse_shard(flipped), std::invalid_argument);
    }
  }
  Shard other = shard;
  other.stream_version = 2;
  EXPECT_THAT([&] { check_shard_is(other, shard); },
              testing::ThrowsMessage<std::invalid_argument>(testing::HasSubstr("stream version 2")));
}

TEST(BatchShard, ReadsAlikeInPartsOfAnySize) {
  test::WholeShard whole = {{"hash", 1, 2, 3}, {}};
  for (std::uint64_t run = 0; run < 40; ++run) {
    whole.shard.pieces.push_back({{run, {0, run + 1}}, run + 1});
    whole.tallies.emplace_back(run * run, static_cast<char>(run));
  }
  const std::string bytes = shard_bytes(whole);
  for (const std::size_t at_once : {1, 7, 100, 101, 256, 1000, 100'000}) {
    ShardReader reader(test::parts_of(bytes), at_once);
    reader.check_sum();
    EXPECT_EQ(reader.heading().count, 3);
    for (std::size_t i = 0; i < 40; ++i) {
      ASSERT_EQ(reader.next_piece().piece, whole.shard.pieces[i].piece);
      EXPECT_EQ(reader.tally(), whole.tallies[i]);
    }
    EXPECT_FALSE(reader.has_piece());
  }
}

TEST(BatchShard, UsesXxh3) {
  EXPECT_EQ(digest(""), "99aa06d3014798d86001c324468d497f");
  const test::ScratchFolder folder;
  const std::string long_text(200'000, 'x');
  EXPECT_EQ(digest_of_file(folder.write("file", long_text)), digest(long_text));
}

}  // namespace
}  // namespace oddsmith::batch
