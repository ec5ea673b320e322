#include "tests/cli/story_json.h"

namespace oddsmith::test {
namespace {

TEST(ExactCommand, GivesTheSpidersOdds) {
  for (const auto& [bagged, death] :
       {std::pair("bagged=0", 145071.0 / 823543), std::pair("bagged=1", 243.0 / 8192)}) {
    const nlohmann::json json = run_json({"exact", example_world("spider"), "--set", bagged});
    ASSERT_EQ(json["outcomes"].size(), 2U);
    const nlohmann::json& outcome = json["outcomes"][1];
    EXPECT_EQ(outcome["kind"], "ending");
    EXPECT_EQ(outcome["name"], "death");
    EXPECT_NEAR(outcome["probability"].get<double>(), death, 1e-13);
    EXPECT_EQ(outcome["route"].size(), 13U);  // six bites
  }
  EXPECT_THAT(run_oddsmith({"exact", example_world("spider")}).out, testing::HasSubstr("17.6154736"));
  EXPECT_THAT(run_oddsmith({"exact", example_world("spider"), "--html", "-"}).out,
              testing::AllOf(testing::HasSubstr("</html>"), testing::HasSubstr("17.6154736")));
}

TEST(ExactCommand, AnExpectationSetsTheExitStatus) {
  // Rounding has 0.1 + 0.2 above 0.3, and would hide the one thread in 1e40 that dies.
  const std::string world = R"toml(
[verbs]
go.roles.options = [{ verb = "a", when = "chance(0.1)" }, { verb = "b", when = "chance(2/9)" }, { verb = "loop" }]
a.ending = true
b.ending = true
loop.roles.options = [{ verb = "stay", when = "not (chance(1e-20) and chance(1e-20))" }]
stay.roles.options = [{ verb = "stay" }]
[contexts.start]
verb = "go"
)toml";
  const auto status = [&](const char* claim) {
    return run_oddsmith({"exact", "-", "--expect", claim}, world).status;
  };
  for (const char* claim :
       {"ending=30%", "ending<=0.3", "b>=1/5", "a=15%+-5%", "loopybooby>69%", "threadkiller>0"})
    EXPECT_EQ(status(claim), 0) << claim;
  for (const char* claim : {"ending>30%", "ending<30%", "a=10.001%", "a=15%+-4.9%", "threadkiller=0"})
    EXPECT_EQ(status(claim), 1) << claim;
  EXPECT_EQ(run_oddsmith({"exact", "-", "--from", "loop", "--expect", "loopybooby=100%"}, world).status, 1);

  EXPECT_EQ(run_json({"exact", "-", "--expect", "b>50%"}, world, 1)["expectations"][0],
            (nlohmann::json{{"name", "b>50%"}, {"observed", 0.2}, {"holds", false}, {"verdict", "fails"}}));
  EXPECT_THAT(run_oddsmith({"exact", "-", "--expect", "b>50%", "--html", "-"}, world).out,
              testing::HasSubstr("Expectation failed"));
  EXPECT_THAT(run_oddsmith({"exact", "-", "--expect", "b>50%"}, world).out,
              testing::ContainsRegex("FAILED +b>50% +it is 20%"));
}

std::string game_world(const std::string& name) {
  return source_path("bench/story/worlds/" + name + ".toml");
}

TEST(ExactCommand, SolvesTheFight) {
  EXPECT_NEAR(run_json({"exact", game_world("fight")})["outcomes"][0]["probability"].get<double>(),
              0.600472339, 1e-9);
}

TEST(ExactCommand, GivesAMeasuresDistribution) {
  const nlohmann::json json = run_json({"exact", game_world("gacha"), "--measure", "pulls", "--expect",
                                        "mean:pulls<300", "--expect", "p90:pulls<383"},
                                       "", 1);
  const nlohmann::json& pulls = json["measures"].at(0);
  EXPECT_EQ(pulls["name"], "pulls");
  EXPECT_NEAR(pulls["mean"].get<double>(), 280.337994, 1e-6);
  EXPECT_EQ(pulls["percentiles"].size(), 9U);
  for (const auto& [percent, value] : {std::pair("50", 281), {"90", 383}, {"99", 458}})
    EXPECT_EQ(pulls["percentiles"][percent], value);
  EXPECT_EQ(pulls["min"], 3);
  EXPECT_EQ(pulls["max"], 540);
  EXPECT_NEAR(pulls["distribution"][0]["probability"].get<double>(), 0.003 * 0.003 * 0.003, 1e-20);
  EXPECT_EQ(json["expectations"][0]["holds"], true);
  EXPECT_EQ(
      json["expectations"][1],
      (nlohmann::json{{"name", "p90:pulls<383"}, {"observed", 383}, {"holds", false}, {"verdict", "fails"}}));
}

TEST(ExactCommand, ShowsAMeasureThatHasNoValue) {
  const std::string spider = example_world("spider");
  EXPECT_TRUE(run_json({"exact", spider, "--expect", "mean:sqrt(-1-hero)<1"}, "", 1)["measures"][0]["mean"]
                  .is_null());
  for (const char* page : {"/dev/null", "-"}) {
    EXPECT_THAT(
        run_oddsmith({"exact", spider, "--measure", "sqrt(-1-hero)", "--measure", "hero", "--html", page})
            .out,
        testing::AllOf(testing::HasSubstr("never a finite number"), testing::HasSubstr("percentile")));
  }
}

TEST(ExactCommand, CallsAMeasuresValuesByTheirNames) {
  const std::string world = R"toml(
constants.risk = 0.25
variables.mood = { values = ["calm", "war"], start = "calm" }
verbs.go = { ending = true, effects = ["mood = if(chance(risk), war, calm)"] }
contexts.start.verb = "go"
)toml";
  EXPECT_EQ(run_json({"exact", "-", "--measure", "mood"}, world)["measures"][0]["names"][1],
            (nlohmann::json{{"name", "war"}, {"probability", 0.25}}));
  EXPECT_THAT(run_oddsmith({"exact", "-", "--measure", "mood"}, world).out,
              testing::ContainsRegex("most often calm 75%.*war +25%"));
  EXPECT_THAT(run_oddsmith({"exact", "-", "--measure", "mood", "--html", "-"}, world).out,
              testing::HasSubstr(">war<"));
  EXPECT_THAT(run_oddsmith({"exact", "-", "--measure", "mood", "--sweep", "risk=0,0.25"}, world).out,
              testing::ContainsRegex("calm +war.*100% +never.*75% +25%"));
}

TEST(ExactCommand, ASweepHasEachRunsOwnResult) {
  const std::vector<std::string> common = {
      "exact", example_world("spider"), "--measure", "hero", "--expect", "death<10%"};
  const auto with = [&](std::vector<std::string> more) {
    more.insert(more.begin(), common.begin(), common.end());
    return more;
  };
  const nlohmann::json json = run_json(with({"--sweep", "bagged=0,1"}), "", 1);
  EXPECT_EQ(json["partial"], false);
  ASSERT_EQ(json["runs"].size(), 2U);
  EXPECT_EQ(json["runs"][1]["constants"], (nlohmann::json{{"bagged", 1}}));
  EXPECT_EQ(json["runs"][1]["result"], run_json(with({"--set", "bagged=1"})));
  EXPECT_THAT(run_oddsmith(with({"--sweep", "bagged=0,1"})).out,
              testing::ContainsRegex("0 +82.3845% +17.6155% .*FAILED.*hero at the end.*p99"));
  EXPECT_THAT(run_oddsmith(with({"--sweep", "bagged=0,1", "--html", "-"})).out,
              testing::AllOf(testing::HasSubstr("Percentiles of hero"),
                             testing::Not(testing::HasSubstr("95% intervals"))));
  EXPECT_THAT(refusal(with({"--sweep", "bagged=0,1", "--max-states", "10"})),
              testing::HasSubstr("bagged = 0"));
}

TEST(ExactCommand, SaysWhyItRefuses) {
  EXPECT_THAT(refusal({"exact", example_world("tavern")}),
              testing::ContainsRegex("tavern.toml:[0-9]+: .*continuous"));
  EXPECT_THAT(refusal({"exact", example_world("spider"), "--max-states", "10"}),
              testing::HasSubstr("over 10 states"));
}

}  // namespace
}  // namespace oddsmith::test
