#include "tests/cli/story_json.h"

namespace oddsmith::test {
namespace {

TEST(StorySweep, HoldsEachRunsOwnResult) {
  const std::vector<std::string> common = {"threadtest", example_world("tavern"), "--samples",
                                           "3000",       "--max-events",          "40"};
  const auto with = [&](const std::string& flag, const std::string& value) {
    std::vector<std::string> arguments = common;
    arguments.insert(arguments.end(), {flag, value});
    return arguments;
  };
  const nlohmann::json runs = run_json(with("--sweep", "tiring=0:0.3:0.1"))["runs"];
  ASSERT_EQ(runs.size(), 4U);
  EXPECT_EQ(runs[3]["constants"]["tiring"], 0.3);
  EXPECT_TRUE(runs[3]["result"] == run_json(with("--set", "tiring=0.3")));
  EXPECT_THAT(run_oddsmith(with("--sweep", "tiring=0, 0.25")).out,
              testing::ContainsRegex("tiring +dance .*loopybooby"));
}

TEST(StorySweep, RunsEveryCombination) {
  const nlohmann::json runs =
      run_json({"quicktest", "--option", "a=x + lift", "--option", "b=bar", "--sweep", "lift=0,0.5",
                "--sweep", "bar=0,0.2,0.4", "--samples", "200k"})["runs"];
  ASSERT_EQ(runs.size(), 6U);
  EXPECT_EQ(runs[1]["constants"]["bar"], 0.2);
  for (const auto& run : runs) {
    const double lead = run["constants"]["lift"].get<double>() - run["constants"]["bar"].get<double>();
    EXPECT_NEAR(run["result"]["roles"][0]["options"][0]["share"], (1 + lead) / 2, 0.005);
  }
}

TEST(StorySweep, NamesMistakes) {
  const auto refused = [](const std::string& sweep) {
    return refusal({"threadtest", example_world("tavern"), "--sweep", sweep});
  };
  EXPECT_THAT(refused("tirng=0,1"), testing::HasSubstr("did you mean 'tiring'"));
  for (const char* sweep : {"tiring=0:1:0", "tiring=0:1:1e-9", "tiring=1:0", "tiring=0:1:5"})
    EXPECT_THAT(refused(sweep), testing::HasSubstr("LOW:HIGH:STEP"));
}

TEST(StoryPrecision, StopsOnceEveryIntervalIsNarrowEnough) {
  const nlohmann::json result = run_json({"threadtest", example_world("suitors"), "--precision", "0.5%"});
  const auto widest = result["outcomes"][0]["ci"].get<std::array<double, 2>>();
  EXPECT_LE(widest[1] - widest[0], 0.005);
  EXPECT_GE(widest[1] - widest[0], 0.0048);
  EXPECT_TRUE(result ==
              run_json({"threadtest", example_world("suitors"), "--samples", result["samples"].dump()}));

  const nlohmann::json pinned =
      run_json({"quicktest", example_world("six"), "--precision", "0.3%"})["roles"][0]["pinned"];
  for (const auto& pie : pinned) {
    for (const auto& share : pie["options"])
      EXPECT_LE(share["ci"][1].get<double>() - share["ci"][0].get<double>(), 0.003);
  }
  EXPECT_EQ(pinned.size(), 18U);
}

TEST(StoryPrecision, SaysWhenSamplesRunOut) {
  const Finished run =
      run_oddsmith({"quicktest", example_world("six"), "--precision", "0.1%", "--samples", "5000"});
  EXPECT_THAT(run.out, testing::HasSubstr("5,000 samples"));
  EXPECT_THAT(run.err, testing::HasSubstr("--samples ran out"));
}

TEST(StoryValues, ShowLargeIntegersAndTinyNumbers) {
  const std::string world = R"(
[variables]
gold = { type = "integer", range = [0, 5000000], start = 1234567 }
dose = { range = [0, 0.00001] }
[verbs]
dig = { roles = [{ options = [{ verb = "find", when = "dose > 0.000005" }, { verb = "stop" }] }] }
find = { ending = true, effects = ["gold += 1"] }
stop.ending = true
[contexts.start]
verb = "dig"
)";
  const std::string text = run_oddsmith({"threadtest", "-", "--samples", "10k"}, world).out;
  EXPECT_THAT(text, testing::AllOf(testing::HasSubstr("1234567"), testing::HasSubstr("1234568"),
                                   testing::ContainsRegex("e-06 ± 1.[45]e-06")));
  EXPECT_THAT(run_oddsmith({"replay", "-", "--from", "find"}, world).out,
              testing::HasSubstr("gold: 1234567 → 1234568"));
}

TEST(StoryMistakes, AreNamedWhereTheyCouldPassForSomethingElse) {
  EXPECT_THAT(refusal({"quicktest", "--option", "fight=2anger", "--option", "flee=fear"}),
              testing::HasSubstr("to multiply"));
  EXPECT_THAT(refusal({"threadtest", example_world("tavern"), "--given", "tiring=1"}),
              testing::HasSubstr("--set"));
  const std::string world = "variables.x.start = 'x'\nverbs.a = {}";
  EXPECT_THAT(run_oddsmith({"threadtest", "-"}, world).err, testing::HasSubstr("not its own"));
}

TEST(StoryMistakes, EachCommandSaysWhyAContextCannotBeMet) {
  const std::string world =
      "variables.x.start = 0\nverbs.a = {}\ncontexts.c = { verb = 'a', require = 'x > 0' }";
  for (const char* command : {"quicktest", "threadtest", "replay", "exact"}) {
    const Finished run = run_oddsmith({command, "-", "--context", "c"}, world);
    EXPECT_EQ(run.status, 2) << command;
    EXPECT_THAT(run.err, testing::HasSubstr("\"x > 0\" is false, as when x = 0")) << command;
  }
}

TEST(TheoryBesidePlay, ShowsARealHistory) {
  const nlohmann::json role = run_json(
      {"quicktest", example_world("tavern"), "--role", "flirt/courted", "--samples", "50k"})["roles"][0];
  EXPECT_EQ(role["sensitivity"]["terms"][0]["term"], "affection[self, subject]");
  EXPECT_THAT(role["sensitivity"]["summary"].get<std::string>(),
              testing::HasSubstr("see the pins for happened(rebuff, self, subject)"));
  EXPECT_EQ(role["in_play"]["terms"][2]["name"], "happened(rebuff, self, subject)");
  EXPECT_GT(role["in_play"]["terms"][2]["mean"], 0.05);
  // A dance ends the thread, and nothing else leads to one.
  EXPECT_NEAR(role["in_play"]["options"][0]["count"].get<double>() / role["in_play"]["threads"].get<double>(),
              0.647, 0.01);
}

}  // namespace
}  // namespace oddsmith::test
