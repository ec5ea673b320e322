// What the story commands may claim, and what they must not hide.
#include "tests/cli/story_json.h"

namespace oddsmith::test {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;

// One thread in 100,000 is rich, so the mean prize is 19.9999.
constexpr std::string_view jackpot_world = R"toml([constants]
divisor = 1
[variables]
prize = { range = [0, 1000000], start = 10 }
[verbs.spin]
effects = ["prize = if(chance(0.00001), 1000000, 10)"]
roles = [{ options = [{ verb = "rich", when = "prize > 10" }, { verb = "poor", inclination = "divisor / divisor - 1" }] }]
[verbs.rich]
ending = true
[verbs.poor]
ending = true
[contexts.casino]
verb = "spin"
)toml";

constexpr std::string_view among_world = R"toml([variables]
liking = { per = "pair" }
[actors]
ann = {}
bob = {}
cy = {}
[[verbs.meet.roles]]
name = "guest"
options = [{ verb = "invite", among = "liking[self, target] > 0.5", inclination = 1 }, { verb = "leave", inclination = "0.2 * count(snub)" }, { verb = "snub", inclination = 0.5 }]
[verbs.invite]
ending = true
[verbs.leave]
ending = true
[verbs.snub]
roles = [{ options = [{ verb = "meet" }] }]
[contexts.party]
verb = "meet"
)toml";

nlohmann::json jackpot_claim(const std::string& claim, const std::string& samples, int status) {
  return run_json({"threadtest", "-", "--samples", samples, "--expect", claim}, jackpot_world,
                  status)["expectations"][0];
}

TEST(StoryClaims, AreUndecidedUntilTheSamplesThatTheyName) {
  const nlohmann::json early = jackpot_claim("rich<0.0001%", "1000", 1);
  EXPECT_EQ(early["verdict"], "undecided");
  EXPECT_EQ(early["holds"], false);
  EXPECT_EQ(early["samples_needed"], 3'900'000);  // With none seen, Wilson's interval ends at 3.84 / n.
  EXPECT_EQ(jackpot_claim("rich<0.0001%", "3900000", 1)["verdict"], "fails");
  EXPECT_THAT(
      run_oddsmith({"threadtest", "-", "--samples", "1000", "--expect", "rich<0.0001%"}, jackpot_world).out,
      ContainsRegex("UNDECIDED .* 3,900,000 samples"));
}

TEST(StoryClaims, AreJudgedByTheInterval) {
  for (const char* claim : {"rich<1%", "poor>=99%", "rich=0+-1%", "mean:prize>=10", "mean:prize<5000"})
    EXPECT_EQ(jackpot_claim(claim, "1000", 0)["verdict"], "holds") << claim;
  for (const char* claim : {"rich>1%", "poor=50%", "rich=5%+-1%", "mean:prize<10"})
    EXPECT_EQ(jackpot_claim(claim, "1000", 1)["verdict"], "fails") << claim;
  for (const char* claim : {"rich>0", "rich=0.001%", "poor=100%+-0.1%", "mean:prize<15", "mean:prize=10"}) {
    const nlohmann::json judged = jackpot_claim(claim, "1000", 1);
    EXPECT_EQ(judged["verdict"], "undecided") << claim;
    EXPECT_GT(judged["samples_needed"], 1000) << claim;
  }
}

TEST(StoryClaims, OfNeverOrAlwaysSayWhatCouldHide) {
  for (const char* claim : {"rich=0", "poor=100%", "mean:happened(rich)=0"}) {
    EXPECT_NEAR(jackpot_claim(claim, "1000", 0)["could_hide"], 3.8415 / 1003.8415, 1e-7) << claim;
    EXPECT_EQ(jackpot_claim(claim, "2M", 1)["verdict"], "fails") << claim;
  }
}

TEST(StoryMeans, AllowForAJackpotThatWasNeverSeen) {
  const nlohmann::json result =
      run_json({"threadtest", "-", "--samples", "50k", "--measure", "prize", "--seed", "2"}, jackpot_world);
  const nlohmann::json& prize = result["measures"][0];
  EXPECT_EQ(prize["max"], 10);
  EXPECT_NEAR(prize["ci"][1], 10 + 999'990 * 3.8415 / 50'003.8415, 0.01);
  EXPECT_EQ(result["outcomes"][0]["values"][0]["ci"], prize["ci"]);
  EXPECT_EQ(result["outcomes"].size(), 1U);
  EXPECT_EQ(result["unseen_endings"][0]["name"], "rich");
}

TEST(StoryReports, ShowFaultsAndUnseenEndingsInTextAndPage) {
  const auto expect_shown = [](std::vector<std::string> arguments, const auto& matcher) {
    EXPECT_THAT(run_oddsmith(arguments, jackpot_world).out, matcher) << arguments[0];
    arguments.insert(arguments.end(), {"--html", "-"});
    EXPECT_THAT(run_oddsmith(arguments, jackpot_world).out, matcher) << arguments[0];
  };
  const auto fault = AllOf(HasSubstr("Arithmetic faults"), HasSubstr("divisor / divisor - 1"));
  expect_shown({"threadtest", "-", "--samples", "1000"}, HasSubstr("never seen"));
  expect_shown({"threadtest", "-", "--samples", "1000", "--sweep", "divisor=0,1"},
               AllOf(fault, HasSubstr("Endings never seen"), HasSubstr("rich")));
  expect_shown({"quicktest", "-", "--samples", "1000", "--sweep", "divisor=0,1"}, fault);
  expect_shown({"exact", "-", "--set", "divisor=0"}, fault);
  EXPECT_THAT(run_json({"exact", "-"}, jackpot_world)["faults"], testing::IsEmpty());
  EXPECT_EQ(run_json({"exact", "-", "--set", "divisor=0"}, jackpot_world)["unseen_endings"][0]["name"],
            "poor");
}

TEST(StoryReports, OfTuneShowFaultsAtItsValuesAndAtOthers) {
  std::vector<std::string> arguments = {"tune",   "-",           "--samples", "1000",
                                        "--vary", "divisor=0:1", "--target",  "poor<50%"};
  EXPECT_EQ(run_json(arguments, jackpot_world)["faults"][0]["count"], 1000);
  EXPECT_THAT(run_oddsmith(arguments, jackpot_world).out, HasSubstr("divisor / divisor - 1"));
  arguments.back() = "poor>50%";
  const nlohmann::json sound = run_json(arguments, jackpot_world);
  EXPECT_THAT(sound["faults"], testing::IsEmpty());
  EXPECT_EQ(sound["faults_elsewhere"][0]["constants"]["divisor"], 0);
}

TEST(StoryReports, OfABatchHideNothing) {
  const ScratchFolder folder;
  folder.write("jackpot.toml", jackpot_world);
  const std::string job = folder.write("job.toml", R"([[runs]]
command = "threadtest"
world = "jackpot.toml"
samples = 1000
expect = "rich<0.0001%"
sweep = { divisor = [0, 1] })");
  const Finished run = run_oddsmith({"batch", "run", job, "--out", folder.path("out")});
  EXPECT_EQ(run.status, 1);
  const auto everything =
      AllOf(HasSubstr("divisor / divisor - 1"), HasSubstr("never seen"), HasSubstr("3,900,000"));
  EXPECT_THAT(run.out, everything);
  EXPECT_THAT(run_oddsmith({"batch", "merge", folder.path("out"), "--html", "-"}).out, everything);
  EXPECT_THAT(folder.read("out/results.csv"),
              AllOf(HasSubstr(",fault,spin/reactor/poor.inclination,1000,"),
                    HasSubstr(",ending,rich,0,1000,"), HasSubstr(",undecided,rich<0.0001%,3900000,")));
}

TEST(StoryFlags, AreRefusedWhereTheyHaveNoEffect) {
  const std::vector<std::vector<std::string>> idle = {
      {"replay", "-", "--thread", "1", "--expect", "rich>50%"},
      {"replay", "-", "--samples", "5"},
      {"exact", "-", "--seed", "5"},
      {"exact", "-", "--set", "divisor=1", "--set", "divisor=2"},
      {"threadtest", "-", "--sweep", "divisor=1,2", "--set", "divisor=3"},
      {"threadtest", "-", "--sweep", "divisor=1,2", "--watch", "10"},
      {"quicktest", "--option", "a=x", "--watch", "10"},
      {"quicktest", "--option", "a=x", "--additive-nudge"},
      {"tune", "-", "--vary", "divisor=1:2", "--target", "option:spin/reactor/rich>1%", "--max-events", "9"}};
  for (const std::vector<std::string>& arguments : idle)
    EXPECT_THAT(refusal(arguments, jackpot_world), ContainsRegex("effect|not expected")) << arguments.back();

  const ScratchFolder folder;
  folder.write("jackpot.toml", jackpot_world);
  const std::string job = folder.write(
      "job.toml",
      "[[runs]]\ncommand = 'threadtest'\nworld = 'jackpot.toml'\nset.divisor = 3\nsweep.divisor = [1, 2]");
  EXPECT_THAT(refusal({"batch", "run", job, "--out", folder.path("out")}),
              HasSubstr("'divisor' is set more than once"));
}

TEST(StoryFlags, GivenSaysWhatToWriteForTheReactor) {
  std::vector<std::string> arguments = {"quicktest", "--option", "fight=anger[self]", "--option",
                                        "flee=0.2",  "--given",  "anger[self]=1"};
  EXPECT_THAT(refusal(arguments), HasSubstr("Write anger[object] for the reactor"));
  arguments.back() = "anger[object]=1";
  EXPECT_EQ(run_json(arguments)["roles"][0]["options"][0]["share"], 1);
}

TEST(QuicktestPins, ReachTheTermsOfATargetAndTheCountsThatMatter) {
  const nlohmann::json role = run_json({"quicktest", "-", "--role", "meet/guest"}, among_world)["roles"][0];
  EXPECT_THAT(role["sensitivity"]["summary"].get<std::string>(),
              HasSubstr("liking[self, target] alone decides"));
  std::map<int, double> leaving;
  for (const auto& pie : role["pinned"]) {
    if (pie["term"] == "count(snub)") leaving[pie["value"]] = pie["options"][1]["share"];
  }
  // Neither of the two others is liked enough 9 times in 16.
  EXPECT_EQ(leaving.at(2), 0);
  EXPECT_NEAR(leaving.at(3), 9.0 / 16, 0.002);
  EXPECT_EQ(leaving.at(6), 1);
}

}  // namespace
}  // namespace oddsmith::test
