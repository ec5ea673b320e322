#include "tests/cli/story_json.h"

namespace oddsmith::test {
namespace {

TEST(ReplayCommand, EachExampleEndsAsTheThreadtestSaid) {
  for (const char* context : {"last_orders", "old_grudge"}) {
    std::vector<std::string> arguments = {"threadtest",   example_world("tavern"),
                                          "--seed",       "5",
                                          "--max-events", "60",
                                          "--context",    context,
                                          "--samples",    "9k"};
    const auto outcomes = run_json(arguments)["outcomes"];
    arguments[0] = "replay";
    arguments.end()[-2] = "--thread";
    for (const auto& outcome : outcomes) {
      arguments.back() = outcome["example"].dump();
      const auto replay = run_json(arguments);
      EXPECT_EQ(replay["outcome"]["kind"], outcome["kind"]);
      EXPECT_EQ(replay["outcome"]["name"], outcome["name"]);
      EXPECT_EQ(replay["events"].size() == 60, outcome["kind"] == "loopybooby");
    }
  }
}

TEST(ReplayCommand, ShowsEachOptionsInclinationAndWhyOneIsClosed) {
  const std::string world = R"([variables]
anger = { start = 0.25 }
[verbs.insult]
effects = ["anger = anger * 2"]
[[verbs.insult.roles]]
choose = "weighted"
options = [{ verb = "sulk", inclination = "anger + 1" }, { verb = "insult", when = "anger > 0.9" }]
[verbs.sulk])";
  const auto json = run_json({"replay", "-", "--from", "insult"}, world);
  EXPECT_EQ(json["events"][0]["subject"], nullptr);
  EXPECT_EQ(json["events"][0]["decisions"][0]["options"][0]["inclination"], 1.5);
  const std::string text = run_oddsmith({"replay", "-", "--from", "insult"}, world).out;
  for (const char* line : {"anger: 0.25 → 0.5", "1.5000  100.00% likely",
                           "`anger > 0.9` is false: anger = 0.5 (standard input:7)", "Threadkiller: sulk"}) {
    EXPECT_THAT(text, testing::HasSubstr(line));
  }
}

}  // namespace
}  // namespace oddsmith::test
