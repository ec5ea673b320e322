#include "tests/cli/story_json.h"

namespace oddsmith::test {
namespace {

using testing::HasSubstr;

TEST(ReachCommand, EachRouteReplaysToItsEnding) {
  for (const char* file : {"crown.toml", "tavern.toml", "ambush.toml", "ferry.json", "lighthouse.ink"}) {
    const std::string path = source_path(std::string("examples/") + file);
    const nlohmann::json targets = run_json({"reach", path})["targets"];
    EXPECT_GE(targets.size(), 2U) << file;
    for (const nlohmann::json& target : targets) {
      const nlohmann::json played = run_json({"replay", path, "--route", target["route"]});
      EXPECT_EQ(played["outcome"], (nlohmann::json{{"kind", "ending"}, {"name", target["name"]}}));
      EXPECT_EQ(played["events"].size(), target["length"]);
    }
  }
}

TEST(ReachCommand, AReplayStopsAtATargetThatIsNoEnding) {
  const std::string path = source_path("examples/lighthouse.ink");
  const nlohmann::json target = run_json({"reach", path, "--to", "cellar"})["targets"][0];
  EXPECT_EQ(target["steps"][1]["choice"], "Unlock the cellar");
  const nlohmann::json played = run_json({"replay", path, "--route", target["route"]});
  EXPECT_EQ(played["outcome"]["kind"], "route_end");
  EXPECT_THAT(played["visited"].get<std::vector<std::string>>(), testing::Contains("cellar"));
}

TEST(ReachCommand, PrintsTheCommandThatReplaysWithTheSameStart) {
  EXPECT_THAT(run_oddsmith(
                  {"reach", example_world("crown"), "--to", "ruin", "--set", "rest=0", "--given", "gold = 1"})
                  .out,
              testing::AllOf(HasSubstr("ruin: reached in 2 events, and no route is shorter"),
                             HasSubstr("choose [feast]"),
                             HasSubstr("crown.toml --given 'gold = 1' --set rest=0 --route 2-")));
}

TEST(ReachCommand, ExitsWith1UnlessEveryTargetIsReached) {
  const std::string story = R"toml(
verbs.go.choices = [{ verb = "vault", when = "events < 0" }, { verb = "home" }]
verbs.vault.ending = true
verbs.attic.ending = true
verbs.home.ending = true
contexts.start.verb = "go"
)toml";
  const nlohmann::json targets = run_json({"reach", "-"}, story, 1)["targets"];
  ASSERT_EQ(targets.size(), 3U);
  EXPECT_EQ(targets[0]["status"], "impossible");
  EXPECT_EQ(targets[0]["route"], nullptr);
  EXPECT_THAT(targets[0]["reason"].get<std::string>(),
              testing::ContainsRegex("`events < 0` at .*:2 can never hold"));
  EXPECT_EQ(targets[1]["reason"], "Nothing leads there.");
}

TEST(ReachCommand, RefusesWhatDoesNotFit) {
  const std::string crown = example_world("crown");
  EXPECT_THAT(refusal({"reach", crown, "--to", "riun"}), HasSubstr("did you mean 'ruin'?"));
  EXPECT_THAT(refusal({"replay", crown, "--route", "left,right"}), HasSubstr("is not a route"));
  const std::string route = run_json({"reach", crown, "--to", "ruin"})["targets"][0]["route"];
  EXPECT_THAT(refusal({"replay", crown, "--route", route, "--given", "gold = 9"}), HasSubstr("does not fit"));
  EXPECT_THAT(refusal({"replay", crown, "--route", route, "--thread", "3"}), HasSubstr("no effect"));
}

}  // namespace
}  // namespace oddsmith::test
