// The rules of play, each against odds that can be worked out by hand.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "oddsmith/threads/coverage.h"
#include "tests/story/worlds.h"

namespace oddsmith::story {
namespace {

const std::string trio = "[actors.ann]\n[actors.bob]\n[actors.cy]\n";

std::string choice_among(std::string_view how, std::string_view a, std::string_view b, std::string_view c) {
  return fmt::format(R"([[verbs.go.roles]]
{}
options = [{{ verb = "a", inclination = "{}" }}, {{ verb = "b", inclination = "{}" }}, {{ verb = "c", inclination = "{}" }}]
{})",
                     how, a, b, c, abc);
}

// Ends at a if the condition holds after the effects, else at b.
std::string test_of(std::string_view effects, std::string_view condition) {
  return fmt::format(
      "[verbs.go]\neffects = [{}]\n[[verbs.go.roles]]\noptions = [{{ verb = 'a', when = '{}' }}, {{ verb = "
      "'b' }}]\n{}",
      effects, condition, abc);
}

TEST(Choosing, BestTakesTheFirstOnATieAndSkipsWhatIsNotFinite) {
  expect_outcomes(choice_among("", "1", "2", "2"), {{"b", 1}});
  expect_outcomes(choice_among("", "1 / 0", "0 / 0", "-1e38"), {{"c", 1}});
}

TEST(Choosing, WeightsAreRightAtEveryTemperature) {
  const auto weighted = [](std::string_view t) {
    return fmt::format("choose = 'weighted'\ntemperature = {}", t);
  };
  expect_outcomes(choice_among(weighted("1"), "-5", "1", "2"), {{"b", 1.0 / 3}, {"c", 2.0 / 3}});
  expect_outcomes(choice_among(weighted("inf"), "0", "1", "2"), {{"b", 0.5}, {"c", 0.5}});
  expect_outcomes(choice_among(weighted("0.5"), "1", "2", "0"), {{"a", 0.2}, {"b", 0.8}});
  expect_outcomes(choice_among(weighted("1e-40"), "1", "100", "0"), {{"b", 1}});
  for (const char* zero : {"0", "-1", "'0 / 0'"})
    expect_outcomes(choice_among(weighted(zero), "3", "3", "1"), {{"a", 0.5}, {"b", 0.5}});
  expect_outcomes(choice_among(weighted("150"), "1e-30", "1e30", "0"), {{"a", 0.284747}, {"b", 0.715253}});
  expect_outcomes(choice_among(weighted("1"), "3e38", "3e38", "0"), {{"a", 0.5}, {"b", 0.5}});
  expect_outcomes(choice_among(weighted("1"), "0", "-1", "0 / 0"), {{"a", 0.5}, {"b", 0.5}});
}

TEST(Choosing, SoftmaxAndUniform) {
  expect_outcomes(choice_among("choose = 'softmax'\ntemperature = 2", "1000", "1000 + 2 * log(3)", "-3e38"),
                  {{"a", 0.25}, {"b", 0.75}});
  expect_outcomes(choice_among("choose = 'softmax'\ntemperature = 0", "-1", "-2", "-1"),
                  {{"a", 0.5}, {"c", 0.5}});
  expect_outcomes(choice_among("choose = 'uniform'", "9", "log(0)", "-9"), {{"a", 0.5}, {"c", 0.5}});
}

TEST(Choosing, TwoOptionsOfOneAttractionDrawApart) {
  expect_outcomes(R"toml([verbs.try]
attraction = "uniform(0, 1)"
ending = true
[[verbs.go.roles]]
options = [{ name = "x", verb = "try" }, { name = "y", verb = "try" }, { verb = "a", inclination = "uniform(0, 1)" }])toml" +
                      abc,
                  {{"try", 2.0 / 3}, {"a", 1.0 / 3}});
}

TEST(Casting, ARandomReactorWithoutOptionsPassesToTheNextRole) {
  const std::string roles = R"(
options = [{ verb = "a", when = "self == cy" }]
[[verbs.go.roles]]
name = "second"
options = [{ verb = "b" }])" +
                            abc;
  expect_outcomes(trio + "[[verbs.go.roles]]\nwho = 'true'" + roles, {{"a", 1.0 / 3}, {"b", 2.0 / 3}});
  expect_outcomes(trio + "[[verbs.go.roles]]\nwho = 'true'\npick = 'keenest'" + roles, {{"a", 1}});
}

TEST(Casting, TheKeenestKeepsTheValuesThatWon) {
  // a is taken unless all three draws are under 0.5. Drawing again for the winner would give one half.
  expect_outcomes(trio + choice_among("who = 'true'\npick = 'keenest'", "uniform(0, 1)", "0.5", "0"),
                  {{"a", 0.875}, {"b", 0.125}});
}

TEST(Casting, TheObjectOfAContextIsNeverItsSubject) {
  expect_outcomes(trio + test_of("", "subject == ann") + "object = 'self != cy'",
                  {{"a", 1.0 / 3}, {"b", 2.0 / 3}});
  expect_outcomes(trio + test_of("", "subject == ann") + "object = 'bob'", {{"a", 0.5}, {"b", 0.5}});
  expect_outcomes("[actors.solo]\n" + test_of("", "subject == solo and object == solo"), {{"a", 1}});
}

TEST(State, AssignmentsRoundClampAndIgnoreNan) {
  const std::string variables =
      "[variables]\nn = { type = 'integer', range = [0, 5] }\nx = { range = [-1, 1], start = 7 }\n";
  expect_outcomes(variables + test_of("'n = 1.5', 'x = sqrt(-1)'", "n == 2 and x == 1"), {{"a", 1}});
  expect_outcomes(variables + test_of("'n += 9', 'x = n - 5.5'", "x == -0.5"), {{"a", 1}});
  expect_outcomes(variables + test_of("", "n == 0 or n == 5"), {{"a", 1.0 / 3}, {"b", 2.0 / 3}});
}

TEST(State, ABagGivesEachTokenOnceBeforeItRefills) {
  const std::string world =
      "[variables]\nt = { range = [0, 9] }\nsum = { range = [0, 99], start = 0 }\n[bags]\nbag = [1, 2, 4]\n";
  const std::string once = "'t = draw(bag)', 'sum += t', ";
  expect_outcomes(world + test_of(once + once + once, "sum == 7"), {{"a", 1}});
  expect_outcomes(world + test_of(once + once + once + once, "sum == 11"), {{"a", 1.0 / 3}, {"b", 2.0 / 3}});
}

TEST(State, ARequirementRedrawsEverything) {
  const std::string world = "[variables]\nx = {}\ny = {}\n" + test_of("", "x > 0") + "require = 'x > y'";
  expect_outcomes(world, {{"a", 0.75}, {"b", 0.25}});
  expect_outcomes(world, {{"a", 1}}, {.given = {"y = 0.98"}});
}

TEST(History, HoldsTheContextsEventsAndTheCurrentOne) {
  const std::string past =
      "history = [['a', 'object', 'subject'], ['b', 'cy', 'cy'], ['a', 'subject', 'object']]";
  for (const char* truth :
       {"events == 4", "since(go) == 0", "since(b) == 2", "since(c) == 1e9", "count(a) == 2",
        "since(a, object, any) == 3", "count(a, any, subject) == 1", "not happened(go, object, subject)"}) {
    expect_outcomes(trio + test_of("", truth) + past, {{"a", 1}});
  }
}

TEST(Director, OpensTheStoryAndUsesASceneOnce) {
  const Story story = story_of(R"([verbs.low]
scene = { desirability = 1, once = true }
[verbs.high]
scene = { desirability = 2, once = true }
[verbs.shut]
scene = { when = "events > 9" })");
  const ThreadTally tally = threadtest(story, 1, {0, 10});
  EXPECT_EQ(tally.events_at(1), (std::vector<std::uint64_t>{0, 10, 0}));
  EXPECT_EQ(outcome_shares(story), (Shares{{"low", 1}}));
  EXPECT_THAT(coverage_of(story.world, tally).verbs.never_offered, testing::ElementsAre("shut"));
  expect_outcomes("[verbs.idle]", {{"(start)", 1}});
  expect_outcomes("[verbs.go]\ndirector = false\n[verbs.end]\nscene = {}\nending = true" + abc, {{"go", 1}});
}

TEST(Threadtest, AThreadMayUseAllItsEventsAndNoMore) {
  const std::string world =
      "[[verbs.go.roles]]\noptions = [{ verb = 'a', when = 'events == 4' }, { verb = 'go' }]" + abc;
  expect_outcomes(world, {{"a", 1}}, {.max_events = 5});
  expect_outcomes(world, {{"loopybooby", 1}}, {.max_events = 4});
}

TEST(Threadtest, TellsNeverOfferedFromNeverChosenAndCountsFaults) {
  const Story story = story_of("[variables]\nx = {}\n" + choice_among("", "1", "0", "log(-1 - abs(x))"));
  const ThreadTally tally = threadtest(story, 1, {5, 105});
  const threads::Coverage coverage = coverage_of(story.world, tally);
  EXPECT_THAT(coverage.options.never_chosen, testing::ElementsAre("go/reactor/b"));
  EXPECT_THAT(coverage.options.never_offered, testing::ElementsAre("go/reactor/c"));
  EXPECT_THAT(coverage.verbs.never_chosen, testing::ElementsAre("b"));
  EXPECT_EQ(tally.faults[story.world.verbs[0].roles[0].options[2].inclination->source], (Sighting{100, 5}));
}

TEST(ThreadTally, DropsTheSameLoopGroupsInAnyOrder) {
  const Story story = story_of("[verbs.go]");
  ThreadTally forward = story.empty_tally(), backward = forward;
  for (std::uint16_t verb = 0; verb < 5000; ++verb) {
    forward.add_loops(std::vector{verb}, {1, verb});
    backward.add_loops(std::vector<std::uint16_t>{static_cast<std::uint16_t>(4999 - verb)},
                       {1, 4999U - verb});
  }
  EXPECT_EQ(forward.loop_groups.size(), ThreadTally::most_loop_groups);
  EXPECT_TRUE(forward == backward);
}

TEST(Director, RemembersASceneOnlyReachedThroughAChainOfOptions) {
  expect_outcomes(R"([verbs.first]
scene = { once = true, desirability = "2" }
roles = [{ options = [{ verb = "second" }] }]
[verbs.second]
roles = [{ options = [{ verb = "third" }] }]
[verbs.third]
[verbs.last]
scene = { once = true }
ending = true)",
                  {{"last", 1}});
}

}  // namespace
}  // namespace oddsmith::story
