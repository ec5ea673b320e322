#include "tests/cli/story_json.h"

namespace oddsmith::test {
namespace {

using ::testing::HasSubstr;

std::vector<std::string> vault_run(std::vector<std::string> flags) {
  flags.insert(flags.begin(), {"threadtest", example_world("vault"), "--samples", "10k"});
  return flags;
}

TEST(RareCommand, AgreesWithExactAndJudgesClaims) {
  const double truth = run_json({"exact", example_world("vault")})["outcomes"][1]["probability"];
  const auto json = run_json(
      vault_run({"--rare", "vault", "--progress", "keys", "--expect", "vault>1e-10", "--expect", "vault=0"}),
      "", 1);
  const auto& rare = json["rare"];
  EXPECT_EQ(rare["name"], "vault");
  EXPECT_NEAR(rare["probability"].get<double>() / truth, 1, 0.15);
  EXPECT_LT(rare["ci"][0], rare["probability"]);
  EXPECT_GT(rare["ci"][1], rare["probability"]);
  EXPECT_EQ(rare["guided_by"][0], "keys");
  EXPECT_EQ(rare["reason"], nullptr);
  EXPECT_EQ(json["expectations"][0]["verdict"], "holds");
  EXPECT_EQ(json["expectations"][1]["verdict"], "fails");
}

TEST(RareCommand, IsInTheTextAndThePageOfARunAndOfASweep) {
  const ScratchFolder folder;
  const std::string page = folder.path("page.html");
  const auto expect_both = [&](std::vector<std::string> flags, const std::string& words) {
    flags.insert(flags.end(), {"--html", page});
    EXPECT_THAT(run_oddsmith(vault_run(flags)).out, HasSubstr(words));
    EXPECT_THAT(folder.read("page.html"), HasSubstr(words));
  };
  expect_both({"--rare", "vault", "--set", "luck=1"}, "It is common enough to count: 10,000 of 10,000");
  expect_both({"--rare", "vault", "--sweep", "luck=0.9,1"}, "The chance of vault, with its 95% interval");
  expect_both({"--rare", "vault", "--set", "luck=1"}, "vault: 1, or ");
  EXPECT_FALSE(run_json(vault_run({})).contains("rare"));
}

TEST(RareCommand, RefusesWhatItCannotDo) {
  EXPECT_THAT(refusal(vault_run({"--progress", "keys"})),
              HasSubstr("--progress has no effect without --rare"));
  EXPECT_THAT(refusal(vault_run({"--rare", "valt"})), HasSubstr("vault"));
  EXPECT_THAT(refusal(vault_run({"--rare", "mean:keys"})), HasSubstr("--rare takes an outcome"));
  EXPECT_THAT(refusal(vault_run({"--rare", "vault", "--progress", "kyes"})), HasSubstr("--progress"));
}

}  // namespace
}  // namespace oddsmith::test
