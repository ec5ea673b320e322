// The expected figures are exact (spider) or come from an independent player, good to 0.3 points.
#include "tests/cli/story_json.h"

namespace oddsmith::test {
namespace {

nlohmann::json tavern_threads(std::vector<std::string> flags = {}, int status = 0) {
  flags.insert(flags.begin(), {"threadtest", example_world("tavern"), "--max-events", "100"});
  return run_json(flags, "", status);
}

nlohmann::json named_in(const nlohmann::json& list, const std::string& name) {
  return *std::ranges::find_if(list, [&](const auto& item) { return item["name"] == name; });
}

TEST(ThreadtestCommand, TheSpiderKillsAtItsExactOdds) {
  for (const auto& [bagged, death] :
       {std::pair("bagged=0", 145071.0 / 823543), std::pair("bagged=1", 243.0 / 8192)}) {
    expect_percentages(
        run_json({"threadtest", example_world("spider"), "--set", bagged, "--samples", "4M"})["outcomes"],
        {{"death", 100 * death}, {"victory", 100 - 100 * death}}, 0.08);
  }
}

TEST(ThreadtestCommand, TheTavernAndTheSuitors) {
  expect_percentages(tavern_threads()["outcomes"],
                     {{"dance", 64.7},
                      {"share_a_drink", 9.6},
                      {"loopybooby", 9.0},
                      {"flee", 6.8},
                      {"thrown_out", 5.0},
                      {"sulk", 4.9}},
                     0.3);
  expect_percentages(
      tavern_threads({"--set", "tiring=0.25"})["outcomes"],
      {{"dance", 64.6}, {"flee", 15.7}, {"share_a_drink", 9.7}, {"thrown_out", 5.0}, {"sulk", 4.9}}, 0.3);
  expect_percentages(tavern_threads({"--context", "old_grudge"})["outcomes"],
                     {{"loopybooby", 59.4}, {"flee", 18.9}, {"share_a_drink", 11.2}, {"thrown_out", 10.5}},
                     0.3);
  expect_percentages(run_json({"threadtest", example_world("suitors")})["outcomes"],
                     {{"wedding", 50.9}, {"forbid", 32.3}, {"stay_single", 16.8}}, 0.3);
}

TEST(ThreadtestCommand, TheWebAlwaysEndsAtEventThirtyThree) {
  const auto json = run_json({"threadtest", example_world("web"), "--samples", "10k"});
  expect_percentages(json["outcomes"], {{"curtain", 100}}, 0);
  EXPECT_EQ(json["lengths"]["histogram"], nlohmann::json::parse(R"([{"events": 33, "count": 10000}])"));
  ASSERT_EQ(json["steps"].size(), 32U);
  for (const auto& transition : json["steps"][31]["transitions"]) EXPECT_EQ(transition["to"], "curtain");
  std::map<std::string, std::uint64_t> arrivals;
  for (const auto& transition : json["transitions"])
    arrivals[transition["to"]] += transition["count"].get<std::uint64_t>();
  for (const auto& verb : json["verbs"]) EXPECT_EQ(verb["count"], arrivals[verb["name"]]);
}

TEST(ThreadtestCommand, ExplainsTheTavernsTwoFaults) {
  const auto outcomes = tavern_threads({"--samples", "10k"})["outcomes"];
  const auto why = named_in(outcomes, "sulk")["why"].back();
  EXPECT_EQ(why["formula"], "tension > 0.1");
  EXPECT_EQ(why["values"]["tension"], 0);
  const auto brawl = named_in(outcomes, "loopybooby")["groups"].at(0);
  EXPECT_EQ(brawl["cycle"].size(), 2U);
  EXPECT_EQ(brawl["proven"], true);
  EXPECT_THAT(
      run_oddsmith({"threadtest", example_world("tavern"), "--samples", "999", "--context", "old_grudge"})
          .out,
      testing::ContainsRegex("[a-z]+ punches [a-z]+, [a-z]+ punches [a-z]+\n +Proven endless"));
}

TEST(ThreadtestCommand, StartsAnywhereAndMeasuresTheEnd) {
  const auto json =
      tavern_threads({"--from", "sulk", "--given", "tension = uniform(0, 0.5)", "--measure", "10 * tension"});
  expect_percentages(json["outcomes"], {{"thrown_out", 80}, {"sulk", 20}}, 0.2);
  EXPECT_NEAR(json["measures"][0]["mean"], 2.5, 0.007);
  EXPECT_EQ(json["measures"][0]["histogram"].size(), 20U);
}

TEST(ThreadtestCommand, AnExpectationSetsTheExitStatus) {
  const auto holds = [](const std::string& claim) {
    return run_oddsmith({"threadtest", example_world("tavern"), "--samples", "50k", "--set", "tiring=1/4",
                         "--expect", claim})
        .status;
  };
  for (const char* claim : {"loopybooby=0", "threadkiller < 6%", "ending:flee=15%+-2%", "dance>=0.6",
                            "ending>90%", "threadkiller:sulk=5%+/-1%", "mean:tension>=0 >0.99"}) {
    EXPECT_EQ(holds(claim), 0) << claim;
  }
  for (const char* claim : {"threadkiller<0.1%", "threadkiller:sulk=0", "dance=60%", "mean:events>9"})
    EXPECT_EQ(holds(claim), 1) << claim;
  for (const char* claim : {"threadkiler<1%", "ending:sulk<1%", "dance", "dance<5"})
    EXPECT_EQ(holds(claim), 2) << claim;
}

TEST(ThreadtestCommand, SaysHowToWriteAClaim) {
  for (const auto& [claim, advice] :
       {std::pair("punch<5%", "mean:happened(punch)"), std::pair("tension<0.5", "mean:tension"),
        std::pair("5%<flee<9%", "one comparison"), std::pair("flee=>5%", "one comparison"),
        std::pair("endng:flee>5%", "did you mean 'ending'")}) {
    EXPECT_THAT(refusal({"threadtest", example_world("tavern"), "--expect", claim}),
                testing::HasSubstr(advice));
  }
  EXPECT_THAT(
      run_oddsmith({"threadtest", example_world("tavern"), "--samples", "10", "--expect", "mean:log(-1)<1"})
          .out,
      testing::ContainsRegex("FAILED .* never a finite number"));
}

TEST(ThreadtestCommand, AVerbThatTheDirectorFollowsIsNoOutcome) {
  const std::string world = "verbs.punch = {}\nverbs.end = { scene = true, ending = true }";
  EXPECT_THAT(run_oddsmith({"threadtest", "-", "--from", "punch", "--expect", "punch<5%"}, world).err,
              testing::HasSubstr("mean:happened(punch)"));
}

TEST(ThreadtestCommand, RoundingDecidesNoExpectation) {
  const std::string world = "variables.x.start = 0.1\nverbs.a = { scene = true, ending = true }";
  const auto status = [&](const char* claim) {
    return run_oddsmith({"threadtest", "-", "--samples", "1000", "--expect", claim}, world).status;
  };
  for (const char* claim : {"ending=99%+-1%", "mean:x<=0.1", "mean:x=0.4+-0.3"})
    EXPECT_EQ(status(claim), 0) << claim;
  EXPECT_EQ(status("mean:x>0.1"), 1);
}

TEST(ThreadtestCommand, GivesTheSameBytesOnAnyMachine) {
  expect_same_bytes_on_any_machine(
      {"threadtest", example_world("tavern"), "--max-events", "50", "--measure", "anger[self]"});
  for (const char* world : {"spider", "suitors", "web"})
    expect_same_bytes_on_any_machine({"threadtest", example_world(world)});
}

// A seed must give the same threads in every release.
TEST(ThreadtestCommand, KeepsItsStream) {
  std::vector<std::uint64_t> counts;
  for (const auto& verb : nlohmann::json(tavern_threads({"--samples", "5000"})["verbs"]))
    counts.push_back(verb["count"]);
  EXPECT_THAT(counts, testing::ElementsAre(5916, 2261, 1299, 566, 42199, 574, 466, 241, 3259, 480, 363));
}

TEST(ThreadtestCommand, CtrlCGivesPartialResults) {
  const auto json = interrupted_json({"threadtest", example_world("spider")});
  EXPECT_EQ(json["partial"], true);
  std::uint64_t threads = 0;
  for (const auto& outcome : json["outcomes"]) threads += outcome["count"].get<std::uint64_t>();
  EXPECT_EQ(json["samples"], threads);
}

TEST(ThreadtestCommand, RefusesWhatCannotRun) {
  using testing::HasSubstr;
  const std::string tavern = example_world("tavern");
  EXPECT_THAT(refusal({"threadtest", "-"}), HasSubstr("empty"));
  EXPECT_THAT(refusal({"threadtest", "-"}, "[verbs.go]\nattraction = '" + std::string(100'000, '(') + "'"),
              HasSubstr("nested"));
  EXPECT_THAT(refusal({"threadtest", tavern, "--context", "old_grudge", "--given", "anger[fred] = -1"}),
              testing::AllOf(HasSubstr("context 'old_grudge' was not met"), HasSubstr("anger[fred] = -1")));
  EXPECT_THAT(refusal({"threadtest", tavern, "--set", "tirng=1"}), HasSubstr("did you mean 'tiring'"));
  EXPECT_THAT(refusal({"threadtest", tavern, "--set", "tension=1"}), HasSubstr("--given"));
  EXPECT_THAT(refusal({"threadtest", tavern, "--from", "pnch"}), HasSubstr("did you mean 'punch'"));
  EXPECT_THAT(refusal({"threadtest", tavern, "--simd", "mmx"}), HasSubstr("no SIMD target"));
}

}  // namespace
}  // namespace oddsmith::test
