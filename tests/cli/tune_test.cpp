#include "tests/cli/story_json.h"

namespace oddsmith::test {
namespace {

// With u, v and w uniform on [0, 1]: a has the share p, b has (1 - p) q², c has (1 - p)(1 - q²) r / 4.
constexpr std::string_view three_dials = R"(
[constants]
p = 0.5
q = 0.5
r = 1
[variables]
u = { range = [0, 1] }
v = { range = [0, 1] }
w = { range = [0, 1] }
score = { range = [0, 100], start = 0 }
[verbs.go]
effects = ["score = 10 * r * w"]
[[verbs.go.roles]]
options = [
  { verb = "a", when = "u < p" }, { verb = "b", when = "v < q * q" }, { verb = "c", when = "4 * w < r" }, { verb = "d" },
]
[verbs]
a.ending = true
b.ending = true
c.ending = true
d.ending = true
[contexts.start]
verb = "go"
)";

TEST(TuneCommand, EndsTheTavernsBrawls) {
  const nlohmann::json tuned = run_json({"tune", example_world("tavern"), "--vary", "tiring=0:1", "--target",
                                         "loopybooby<0.1%", "--max-events", "100", "--samples", "100k"});
  EXPECT_NEAR(tuned["targets"][0]["before"], 0.09, 0.005);
  EXPECT_EQ(run_oddsmith({"threadtest", example_world("tavern"), "--set",
                          "tiring=" + tuned["constants"]["tiring"].dump(), "--seed", "9", "--samples", "100k",
                          "--expect", "loopybooby<0.1%"})
                .status,
            0);
}

// All of its effect is between 0 and 0.002.
TEST(TuneCommand, ClosesInOnAThousandthOfTheRange) {
  const nlohmann::json tuned = run_json({"tune", example_world("tavern"), "--vary", "tiring=0:1", "--target",
                                         "ending:flee=12%", "--samples", "50k"});
  EXPECT_NEAR(tuned["targets"][0]["observed"], 0.12, 0.006);
}

TEST(TuneCommand, MeetsThreeTargetsAtOnce) {
  const nlohmann::json tuned =
      run_json({"tune", "-", "--vary", "p=0:1", "--vary", "q=0:1", "--vary", "r=0:4", "--target",
                "ending:a=23%", "--target", "b=31%", "--target", "c=17%"},
               three_dials);
  EXPECT_EQ(tuned["met"], true);
  EXPECT_NEAR(tuned["constants"]["p"], 0.23, 0.003);
  EXPECT_NEAR(tuned["constants"]["q"], std::sqrt(0.31 / 0.77), 0.003);
  EXPECT_NEAR(tuned["constants"]["r"], 4 * 0.17 / 0.46, 0.02);
  EXPECT_NE(tuned["confirming_seed"], tuned["seed"]);
}

TEST(TuneCommand, TakesMeansAndQuicktestShares) {
  const nlohmann::json tuned =
      run_json({"tune", "-", "--vary", "p=0:1", "--vary", "r=0:4", "--target", "mean:score=12", "--target",
                "option:go/reactor/a=70%", "--samples", "200k"},
               three_dials);
  EXPECT_NEAR(tuned["constants"]["p"], 0.7, 0.006);
  EXPECT_NEAR(tuned["constants"]["r"], 2.4, 0.02);
}

TEST(TuneCommand, TakesSeveralOptionsOfOneRole) {
  const nlohmann::json tuned =
      run_json({"tune", "-", "--vary", "p=0:1", "--vary", "q=0:1", "--target", "option:go/reactor/b=20%",
                "--target", "option:go/reactor/a=20%", "--samples", "200k"},
               three_dials);
  EXPECT_NEAR(tuned["constants"]["p"], 0.2, 0.006);
  EXPECT_NEAR(tuned["constants"]["q"], 0.5, 0.008);
}

TEST(TuneCommand, TakesTheShareOfACard) {
  const nlohmann::json tuned =
      run_json({"tune", "-", "--vary", "w=0:5", "--target", "option:director/a=75%", "--samples", "200k"},
               R"(constants.w = 1
director.choose = "weighted"
verbs.a = { ending = true, scene.desirability = "w" }
verbs.b = { ending = true, scene.desirability = 1 })");
  EXPECT_NEAR(tuned["constants"]["w"], 3, 0.1);
}

TEST(TuneCommand, SaysWhatCannotBeReached) {
  const nlohmann::json tuned =
      run_json({"tune", "-", "--vary", "q=0:1", "--target", "b=80%"}, three_dials, 1);
  EXPECT_EQ(tuned["constants"]["q"], 1);
  EXPECT_NEAR(tuned["targets"][0]["observed"], 0.5, 0.003);
  EXPECT_THAT(tuned["summary"].get<std::string>(), testing::HasSubstr("b=80% cannot be reached"));
  const nlohmann::json rivals =
      run_json({"tune", "-", "--vary", "p=0:1", "--target", "a=90%", "--target", "b=20%"}, three_dials, 1);
  EXPECT_THAT(rivals["summary"].get<std::string>(), testing::HasSubstr("another target"));
}

TEST(TuneCommand, LeavesAloneAConstantThatMakesNoDifference) {
  const nlohmann::json tuned =
      run_json({"tune", "-", "--vary", "p=0:1", "--vary", "r=0:4", "--target", "a=23%"}, three_dials);
  EXPECT_NEAR(tuned["constants"]["p"], 0.23, 0.003);
  EXPECT_EQ(tuned["constants"]["r"], 1);
  for (const char* target : {"a=49.6%", "a=50.4%"}) {
    EXPECT_THAT(run_json({"tune", "-", "--vary", "r=0:4", "--target", target}, three_dials, 1)["summary"]
                    .get<std::string>(),
                testing::HasSubstr("cannot be reached"));
  }
}

TEST(TuneCommand, PlaysMoreSamplesWhereThatSettlesATarget) {
  const auto tuned = [](const char* samples, int status) {
    return run_json({"tune", "-", "--vary", "p=0:1", "--target", "a<0.01%", "--samples", samples},
                    three_dials, status);
  };
  // With none seen, Wilson's interval ends at 3.84 / n.
  const nlohmann::json settled = tuned("10k", 0), open = tuned("1000", 1);
  EXPECT_EQ(settled["samples"], 39'000);
  EXPECT_LT(settled["constants"]["p"], 1e-4);
  EXPECT_EQ(open["targets"][0]["verdict"], "undecided");
  EXPECT_EQ(open["targets"][0]["samples_needed"], 39'000);
  EXPECT_EQ(open["met"], false);
}

TEST(TuneCommand, FindsAMeanThatAJackpotCarries) {
  const std::string world = R"toml(constants.p = 0
variables.prize = { range = [0, 1000000], start = 0 }
verbs.spin = { scene = true, ending = true, effects = ["prize = if(chance(p), 1000000, 10)"] })toml";
  const nlohmann::json tuned =
      run_json({"tune", "-", "--vary", "p=0:0.0001", "--target", "mean:prize>50"}, world);
  EXPECT_GT(tuned["constants"]["p"], 4e-5);
}

TEST(TuneCommand, CtrlCGivesTheBestValuesSoFar) {
  const ScratchFolder folder;
  const nlohmann::json tuned = interrupted_json(
      {"tune", folder.write("dials.toml", three_dials), "--vary", "p=0:1", "--target", "a=23%"});
  EXPECT_EQ(tuned["partial"], true);
  EXPECT_NEAR(tuned["constants"]["p"], 0.23, 0.03);
  EXPECT_EQ(tuned["targets"][0]["verdict"], "undecided");
}

TEST(TuneCommand, GivesTheSameBytesOnAnyMachine) {
  expect_same_bytes_on_any_machine({"tune", example_world("tavern"), "--vary", "tiring=0:1", "--target",
                                    "flee≥12%", "--max-events", "12"});
}

TEST(TuneCommand, NamesMistakes) {
  const auto refused = [](const std::string& dial, const std::string& target) {
    return refusal({"tune", example_world("tavern"), "--vary", dial, "--target", target});
  };
  EXPECT_THAT(refused("tirng=0:1", "flee=15%"), testing::HasSubstr("did you mean 'tiring'"));
  EXPECT_THAT(refused("tension=0:1", "flee=15%"), testing::HasSubstr("is a variable"));
  EXPECT_THAT(refused("tiring=1:0", "flee=15%"), testing::HasSubstr("from low to high"));
  EXPECT_THAT(refused("tiring=0:inf", "flee=15%"), testing::HasSubstr("finite"));
  EXPECT_THAT(refused("tiring=0:1", "option:insult/target/slop=15%"),
              testing::HasSubstr("insult/target/slap"));
}

}  // namespace
}  // namespace oddsmith::test
