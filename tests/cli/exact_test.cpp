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

TEST(ExactCommand, SaysWhyItRefuses) {
  EXPECT_THAT(refusal({"exact", example_world("tavern")}),
              testing::ContainsRegex("tavern.toml:[0-9]+: .*continuous"));
  EXPECT_THAT(refusal({"exact", example_world("spider"), "--max-states", "10"}),
              testing::HasSubstr("over 10 states"));
}

}  // namespace
}  // namespace oddsmith::test
