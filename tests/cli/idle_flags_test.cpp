#include <gmock/gmock.h>

#include "tests/cli/story_json.h"

namespace oddsmith::test {
namespace {

using Arguments = std::vector<std::string>;

// Each flag is refused by name, beside arguments that would do without it.
void expect_idle(const Arguments& arguments, const Arguments& flags) {
  for (const std::string& flag : flags) {
    Arguments all = arguments;
    all.push_back(flag);
    EXPECT_THAT(refusal(all, "0,64\n0,0\n"), testing::HasSubstr(flag.substr(0, flag.find('='))));
  }
}

TEST(IdleFlags, TheLimitsOnCoresAndSimdAreNeverIdle) {
  const std::string spider = example_world("spider");
  for (Arguments command :
       {Arguments{"sample", "dice", "d6"}, {"points", "r2"}, {"replay", spider}, {"exact", spider}}) {
    const nlohmann::json unlimited = run_json(command);
    command.insert(command.end(), {"--jobs=1", "--simd=scalar"});
    EXPECT_EQ(run_json(command), unlimited);
  }
}

TEST(IdleFlags, AnotherFlagOrTheKindCanMakeOneIdle) {
  expect_idle({"audit", source_path("examples/rolls.csv"), "--samples=0"}, {"--seed=2"});
  expect_idle({"rng", "test", "--stdin"}, {"--seed=2"});
  expect_idle({"odds", "normal"}, {"--drought=3", "--streak=3", "--within=9"});
  for (const char* command : {"odds", "sample"})
    expect_idle({command, "reroll", "a=1,b=1", "--tries=1"}, {"--history=2"});
  expect_idle({"points", "jittered", "--grid=2x2", "--samples=8"}, {"--per-cell=3"});
  expect_idle({"table", "run"}, {"--knob=9", "--phases=9", "--fps=9", "--raw-colours"});
  for (const Arguments& command : {Arguments{"table", "run"}, {"table", "render", "--gif=-"}}) {
    Arguments fixed = command;
    fixed.insert(fixed.end(), {"--from=-", "--no-reseed"});
    expect_idle(fixed, {"--seed=2", "--start=2", "--start-cells=1:2"});
  }
  expect_idle({"table", "sweep", "--json"}, {"--top=3"});
  for (const char* command : {"build", "simulate"}) {
    expect_idle({"firmware", command, "--knob=9"}, {"--knob-pin=A1"});
    expect_idle({"firmware", command, "--baseline"}, {"--fps=30", "--max-milliamps=900"});
  }
}

}  // namespace
}  // namespace oddsmith::test
