#include <gmock/gmock.h>

#include "oddsmith/run/packed_tallies.h"

namespace oddsmith::run {
namespace {

TEST(Packing, UsesLeb128) {
  EXPECT_EQ(pack(std::pair(624485U, -2)), "\xE5\x8E\x26\x03");
  EXPECT_THROW(unpack(pack(std::vector{1, 2}), std::vector{0, 0, 0}), std::invalid_argument);
}

TEST(Packing, KeepsASummaryExactly) {
  stats::Summary summary;
  EXPECT_EQ(unpack<stats::Summary>(pack(summary)), summary);
  for (const float value : {-3e38F, 1e-45F, 0.0F, -0.1F, 7.0F, std::numeric_limits<float>::infinity()})
    summary.add(value);
  for (int doubling = 0; doubling < 50; ++doubling) summary.merge(stats::Summary(summary));
  EXPECT_EQ(unpack<stats::Summary>(pack(summary)), summary);
}

}  // namespace
}  // namespace oddsmith::run
