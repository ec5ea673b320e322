// The expected figures come from quadrature (six) and from an independent player, good to 0.3 points.
#include "tests/cli/story_json.h"

namespace oddsmith::test {
namespace {

nlohmann::json pinned_pie(const nlohmann::json& role, const std::string& term, const std::string& level) {
  for (const auto& pie : role["pinned"]) {
    if (pie["term"] == term && pie["level"] == level) return pie["options"];
  }
  return {};
}

nlohmann::json role_in(const std::string& world, const std::string& role) {
  return run_json({"quicktest", example_world(world), "--role", role})["roles"].at(0);
}

TEST(QuicktestCommand, SixMatchesQuadrature) {
  const auto role = run_json({"quicktest", example_world("six"), "--samples", "20M"})["roles"].at(0);
  expect_percentages(role["options"], {{"fight", 35.8295}, {"flee", 30.3623}, {"parley", 33.8082}}, 0.05);
  EXPECT_EQ(role["pinned"].size(), 18U);
  expect_percentages(pinned_pie(role, "anger", "max"),
                     {{"fight", 90.7902}, {"flee", 3.3998}, {"parley", 5.8099}}, 0.05);
  expect_percentages(pinned_pie(role, "anger", "mid"),
                     {{"fight", 28.3919}, {"flee", 33.2948}, {"parley", 38.3134}}, 0.05);
}

TEST(QuicktestCommand, TheTavernsRoles) {
  expect_percentages(role_in("tavern", "flirt/courted")["options"],
                     {{"dance", 48.8}, {"rebuff", 43.4}, {"slap", 7.8}}, 0.3);
  const auto target = role_in("tavern", "insult/target");
  expect_percentages(target["options"], {{"slap", 38.9}, {"punch", 32.5}, {"apologize", 28.7}}, 0.3);
  expect_percentages(pinned_pie(target, "temper[self]", "min"), {{"punch", 50.1}, {"apologize", 49.9}}, 0.3);
  const auto grudge = run_json({"quicktest", example_world("tavern"), "--context", "old_grudge"})["roles"];
  ASSERT_EQ(grudge.size(), 2U);
  expect_percentages(grudge[1]["options"], {{"punch", 55.8}, {"slap", 29.8}, {"apologize", 14.5}}, 0.3);
}

TEST(QuicktestCommand, TheSuitorsHaveNobodyNoneAndObjects) {
  expect_percentages(role_in("suitors", "marry/kinsman")["options"],
                     {{"nobody", 85.0}, {"none", 9.9}, {"forbid", 5.1}}, 0.3);
  const auto marry = role_in("suitors", "ask_her_mind/gal")["options"][0];
  // Each of the two suitors wins 3/8 against the other; one time in five the rival is the reactor, and he
  // wins 1/2.
  expect_percentages(marry["by_object"], {{"banker", 32.5}, {"poet", 32.5}}, 0.3);
}

TEST(QuicktestCommand, OptionsNeedNoFile) {
  const auto role = run_json({"quicktest", "--option", "fight=k*anger[self]", "--option", "flee = fear",
                              "--set", "k=0.5", "--range", "fear=0:1"})["roles"]
                        .at(0);
  expect_percentages(role["options"], {{"fight", 12.5}, {"flee", 87.5}}, 0.2);
  EXPECT_EQ(role["pinned"].size(), 6U);
  EXPECT_THAT(run_oddsmith({"quicktest", "--option", "a=x", "--option", "b=2"}).out,
              testing::ContainsRegex("b +100.00%"));
}

TEST(QuicktestCommand, CountsPastThirtyTwoBits) {
  const auto options = run_json(
      {"quicktest", "--option", "a=1", "--option", "b=0", "--samples", "5e9"})["roles"][0]["options"];
  EXPECT_EQ(options[0]["count"], 5'000'000'000U);
}

TEST(QuicktestCommand, GivesTheSameBytesOnAnyMachine) {
  for (const char* world : {"six", "tavern", "suitors"})
    expect_same_bytes_on_any_machine({"quicktest", example_world(world)});
}

TEST(QuicktestCommand, CtrlCGivesPartialResults) {
  const auto json = interrupted_json({"quicktest", example_world("six")});
  EXPECT_EQ(json["partial"], true);
  EXPECT_LT(json["samples"], 1e15);
}

TEST(QuicktestCommand, RefusesBadUsage) {
  using testing::HasSubstr;
  const std::string tavern = example_world("tavern");
  EXPECT_THAT(refusal({"quicktest"}), HasSubstr("either a storyworld file or options"));
  EXPECT_THAT(refusal({"quicktest", tavern, "--role", "insult/taget"}),
              HasSubstr("did you mean 'insult/target'"));
  EXPECT_THAT(refusal({"quicktest", tavern, "--context", "old_grudge", "--role", "slap"}),
              HasSubstr("add --from slap"));
  EXPECT_THAT(refusal({"quicktest", "--option", "a=speed", "--set", "sped=1"}),
              HasSubstr("did you mean 'speed'"));
  EXPECT_THAT(refusal({"quicktest", "--option", "anger"}), HasSubstr("fight=0.7*anger"));
  EXPECT_THAT(refusal({"quicktest", tavern, "--samples", "0"}), HasSubstr("less than 1"));
}

}  // namespace
}  // namespace oddsmith::test
