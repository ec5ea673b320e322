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
  EXPECT_EQ(status("mean:events<3"), 2);

  EXPECT_EQ(run_json({"exact", "-", "--expect", "b>50%"}, world, 1)["expectations"][0],
            (nlohmann::json{{"name", "b>50%"}, {"observed", 0.2}, {"holds", false}, {"verdict", "fails"}}));
  EXPECT_THAT(run_oddsmith({"exact", "-", "--expect", "b>50%", "--html", "-"}, world).out,
              testing::HasSubstr("Expectation failed"));
  EXPECT_THAT(run_oddsmith({"exact", "-", "--expect", "b>50%"}, world).out,
              testing::ContainsRegex("FAILED +b>50% +it is 20%"));
}

TEST(ExactCommand, SaysWhyItRefuses) {
  EXPECT_THAT(refusal({"exact", example_world("tavern")}),
              testing::ContainsRegex("tavern.toml:[0-9]+: .*continuous"));
  EXPECT_THAT(refusal({"exact", example_world("spider"), "--max-states", "10"}),
              testing::HasSubstr("over 10 states"));
}

}  // namespace
}  // namespace oddsmith::test
