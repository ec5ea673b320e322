#include <gmock/gmock.h>

#include "tests/story/worlds.h"

namespace oddsmith::story {
namespace {

// The share of one slice in each pie of the first role: "" for the plain pie, else "term level".
Shares slice_in_each_pie(const std::string& text, std::size_t slice,
                         const Setup& setup = {.theoretical = true}) {
  const Story story = story_of(text, setup);
  const RoleTally tally = quicktest(story, {{0, 0}}, true, 1, {0, test_samples})[0];
  const auto share = [&](std::size_t pie) {
    return static_cast<double>(tally.pie(pie)[slice]) / test_samples;
  };
  Shares shares = {{"", share(0)}};
  for (const Pin& pin : pins_of(story, tally.role)) {
    const double pinned = share(shares.size());
    shares[formula::term_text(pin.term, story.world.names) + " " + pin.level] = pinned;
  }
  return shares;
}

TEST(Quicktest, PinsEachKindOfTermAtItsLevels) {
  const Shares shares = slice_in_each_pie(R"([variables]
n = { type = "integer", range = [0, 3], start = 0 }
on = { type = "flag" }
far = { range = [0, inf], start = 2 }
[[verbs.go.roles]]
options = [{ verb = "a", when = "n >= far and on and since(b) > 1" }])" +
                                              abc,
                                          0);
  using testing::Key;
  EXPECT_THAT(shares, testing::UnorderedElementsAre(Key(""), Key("n min"), Key("n mid"), Key("n max"),
                                                    Key("on min"), Key("on max"), Key("since(b) never"),
                                                    Key("since(b) once"), Key("since(b) 2 ago")));
  expect_share(shares.at(""), 0.25);
  expect_share(shares.at("n mid"), 0.5);  // 1.5 rounds to 2.
  expect_share(shares.at("on min"), 0);
  expect_share(shares.at("since(b) once"), 0);
  EXPECT_EQ(shares.at("since(b) never"), shares.at(""));  // Pies share their draws.
}

TEST(Quicktest, APinIsSeenByAnotherTermForTheSameCell) {
  const Shares shares = slice_in_each_pie(R"([variables]
mood = { per = "actor" }
[actors.ann]
[actors.bob]
[[verbs.go.roles]]
options = [{ verb = "a", when = "mood[self] >= -1 and mood[object] > 0.5" }])" +
                                              abc,
                                          0);
  expect_share(shares.at(""), 0.25);
  expect_share(shares.at("mood[self] max"), 1);
}

TEST(Quicktest, AnAttractionsTermsAreInTheReactorsWords) {
  const Shares shares = slice_in_each_pie(R"([variables]
liking = { per = "pair" }
[actors.ann]
[actors.bob]
[[verbs.go.roles]]
options = [{ verb = "hug" }, { verb = "a" }]
[verbs.hug]
attraction = "liking[subject, object]")" + abc,
                                          0);
  expect_share(shares.at("liking[self, subject] max"), 1);
}

TEST(Quicktest, OnlyAContextKeepsStartsAndRunsEffects) {
  const std::string world = R"([variables]
x = { start = 0.6 }
kept = { start = 1, fixed = true }
[verbs.go]
effects = ["x = x + 0.3"]
[[verbs.go.roles]]
options = [{ verb = "a", when = "x > 0.8 and kept == 1" }])" +
                            abc;
  expect_share(slice_in_each_pie(world, 0).at(""), 0.1);
  expect_share(slice_in_each_pie(world, 0, {}).at(""), 1);
}

TEST(Quicktest, BlocksMergeToTheWholeRun) {
  const Story story =
      story_of("[variables]\nx = {}\n[[verbs.go.roles]]\noptions = [{ verb = 'a', when = 'x > 0' }]" + abc,
               {.theoretical = true});
  RoleTally pieces = quicktest(story, {{0, 0}}, true, 1, {8192, 200'001})[0];
  pieces.merge(quicktest(story, {{0, 0}}, true, 1, {0, 8192})[0]);
  EXPECT_TRUE(pieces == quicktest(story, {{0, 0}}, true, 1, {0, 200'001}, {.jobs = 1})[0]);
  EXPECT_THROW(quicktest(story, {{0, 0}}, true, 1, {100, 200}), std::invalid_argument);
}

}  // namespace
}  // namespace oddsmith::story
