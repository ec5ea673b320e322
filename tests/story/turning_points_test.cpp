#include "oddsmith/story/turning_points.h"

#include <gmock/gmock.h>

#include "tests/story/worlds.h"

namespace oddsmith::story {
namespace {

using testing::ElementsAre;

// Of the first term of an option that competes with one of inclination 0.5.
std::vector<int> turns_of(const std::string& option) {
  const Story story = story_of(
      "constants.limit = 40\nvariables.mood.range = [0, 1]\n[[verbs.go.roles]]\noptions = [{ verb = 'a', " +
          option + " }, { verb = 'b', inclination = 0.5 }]" + abc,
      {.theoretical = true});
  return turning_points(story, {0, 0}, terms_of(story.world.verbs[0].roles[0])[0]);
}

TEST(TurningPoints, AreWhereAComparisonTurns) {
  EXPECT_THAT(turns_of("when = 'count(c) >= 7'"), ElementsAre(7));
  EXPECT_THAT(turns_of("when = 'count(c) > limit and mood > 0.5'"), ElementsAre(41));
  EXPECT_THAT(turns_of("when = 'count(c) == 250'"), ElementsAre(250, 251));
  EXPECT_THAT(turns_of("when = 'count(c) + count(go) >= 5'"), ElementsAre(4));
  EXPECT_THAT(turns_of("when = '0.1 * count(c) > 0.9'"), ElementsAre(10));
  EXPECT_THAT(turns_of("when = 'since(c) <= 5'"), ElementsAre(6));
  EXPECT_THAT(turns_of("when = 'since(go) == 0'"), ElementsAre(0));
  EXPECT_THAT(turns_of("inclination = 'if(count(c) < 12, mood, 2 * mood)'"), ElementsAre(12));
  EXPECT_THAT(turns_of("when = 'count(c) > 0'"), ElementsAre());
}

TEST(TurningPoints, AreWhereAnInclinationMovesOvertakesAndStops) {
  EXPECT_THAT(turns_of("inclination = 'min(count(c), 20) / 16'"), ElementsAre(2, 8, 20));
  EXPECT_THAT(turns_of("inclination = 'floor(count(c) / 5)'"), ElementsAre(5));
}

}  // namespace
}  // namespace oddsmith::story
