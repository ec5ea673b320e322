#include <gmock/gmock.h>

#include "oddsmith/batch/digest.h"
#include "oddsmith/batch/shard.h"
#include "tests/support/program.h"

namespace oddsmith::batch {
namespace {

TEST(BatchShard, NoCutOrFlippedBitGoesUnnoticed) {
  const Shard shard{"hash", 1, 2, 3, {{{4, {5, 1ULL << 50}}, 7, "tally"}}};
  const std::string bytes = shard_bytes(shard);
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

TEST(BatchShard, UsesXxh3) {
  EXPECT_EQ(digest(""), "99aa06d3014798d86001c324468d497f");
  const test::ScratchFolder folder;
  const std::string long_text(200'000, 'x');
  EXPECT_EQ(digest_of_file(folder.write("file", long_text)), digest(long_text));
}

}  // namespace
}  // namespace oddsmith::batch
