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

TEST(Program, HelpGivesTheDefaultsWhateverElseWasTyped) {
  const std::string help = run_oddsmith({"threadtest", "--seed", "5", "--help"}).out;
  EXPECT_THAT(help, HasSubstr("the same result anywhere (default 1)"));
  EXPECT_EQ(help, run_oddsmith({"threadtest", "--help"}).out);
}

TEST(Program, BadUsageExitsWithTwo) {
  EXPECT_THAT(refusal({}), HasSubstr("Usage"));
  EXPECT_THAT(refusal({"frobnicate"}), HasSubstr("frobnicate"));
}

}  // namespace
}  // namespace oddsmith::test
