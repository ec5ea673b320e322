// The expected indices are closed forms: integrals of the choice's conditional chances.
#include "oddsmith/story/sensitivity.h"

#include "oddsmith/run/story/sketch.h"
#include "tests/story/worlds.h"
#include "tests/support/each_target.h"

namespace oddsmith::story {
namespace {

using Indices = std::map<std::string, std::pair<double, double>>;

Sensitivity expect_indices(const Story& story, RoleRef role, const Indices& expected, double chance) {
  const Sensitivity found = sensitivities(story, {role}, 1, 1'000'000)[0];
  EXPECT_EQ(found.terms.size(), expected.size());
  for (const auto& [term, first_order, total] : found.terms) {
    const std::string name = formula::term_text(term, story.world.names);
    EXPECT_NEAR(first_order, expected.at(name).first, 0.006) << name;
    EXPECT_NEAR(total, expected.at(name).second, 0.006) << name;
  }
  EXPECT_NEAR(found.chance, chance, 0.006);
  EXPECT_TRUE(std::ranges::is_sorted(found.terms, std::greater(), &Influence::total));
  return found;
}

Sensitivity expect_sketch_indices(const std::vector<std::string>& options, const Indices& expected,
                                  double chance = 0) {
  const Story story(run::sketched_world({options, {}, "", ""}, {}), {.theoretical = true});
  return expect_indices(story, {0, 0}, expected, chance);
}

TEST(Sensitivity, OfASum) {
  expect_sketch_indices({"a=x + 2 * y + 0 * z", "b=0"},
                        {{"x", {1.0 / 12, 1.0 / 3}}, {"y", {2.0 / 3, 11.0 / 12}}, {"z", {0, 0}}});
}

TEST(Sensitivity, OfAProductIsAllInteraction) {
  expect_sketch_indices({"a=x * y", "b=0"}, {{"x", {0, 1}}, {"y", {0, 1}}});
}

TEST(Sensitivity, OfThreeOptions) {
  const Sensitivity found =
      expect_sketch_indices({"a=x", "b=y", "c=z"}, {{"x", {0.2, 0.5}}, {"y", {0.2, 0.5}}, {"z", {0.2, 0.5}}});
  EXPECT_NEAR(found.variance, 2.0 / 3, 0.003);
}

TEST(Sensitivity, CountsRandomCallsAsChance) {
  expect_sketch_indices({"a=x + uniform(-1, 1)", "b=0"}, {{"x", {1.0 / 3, 2.0 / 3}}}, 2.0 / 3);
}

TEST(Sensitivity, IsZeroWhereTheChoiceNeverChanges) {
  EXPECT_EQ(expect_sketch_indices({"a=x + 5", "b=0"}, {{"x", {0, 0}}}).variance, 0);
}

const std::string four_friends = abc + R"(
[variables]
liking = { per = "pair" }
mood = { per = "actor" }
[actors.p]
[actors.q]
[actors.r]
[actors.s]
[[verbs.go.roles]]
options = [{ verb = "a", among = "1", inclination = "liking[self, target]" }]
[[verbs.go.roles]]
name = "cheerful"
who = "self == object and mood[self] > 0"
options = [{ verb = "a", inclination = "mood[self] - 0.5 + 0.5 * mood[subject]" }, { verb = "b" }]
)";

TEST(Sensitivity, OfATermForEachTarget) {
  const Story story = story_of(four_friends, {.theoretical = true});
  test::on_each_target([&] { expect_indices(story, {3, 0}, {{"liking[self, target]", {1, 1}}}, 0); });
}

TEST(Sensitivity, IsAmongSamplesThatHaveAReactor) {
  const Sensitivity found =
      expect_indices(story_of(four_friends, {.theoretical = true}), {3, 1},
                     {{"mood[self]", {1.0 / 3, 2.0 / 3}}, {"mood[subject]", {1.0 / 3, 2.0 / 3}}}, 0);
  EXPECT_NEAR(found.samples, 250'000, 3000);
}

}  // namespace
}  // namespace oddsmith::story
