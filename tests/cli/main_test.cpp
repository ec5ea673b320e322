#include <gmock/gmock.h>

#include "tests/cli/run_json.h"

namespace oddsmith::test {
namespace {

using testing::HasSubstr;

TEST(Program, VersionListsTheSimdTargets) {
  const Finished run = run_oddsmith({"--version"});
  EXPECT_EQ(run.status, 0);
  EXPECT_THAT(run.out, testing::ContainsRegex("SIMD targets:.* scalar\n"));
}

TEST(Program, BadUsageExitsWithTwo) {
  EXPECT_THAT(refusal({}), HasSubstr("Usage"));
  EXPECT_THAT(refusal({"frobnicate"}), HasSubstr("frobnicate"));
}

}  // namespace
}  // namespace oddsmith::test
