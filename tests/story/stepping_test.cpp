#include <gmock/gmock.h>

#include "oddsmith/base/error.h"
#include "oddsmith/io/world_file.h"
#include "oddsmith/story/threadtest.h"
#include "tests/support/program.h"

namespace oddsmith::story {
namespace {

const char* const duel = R"toml([variables]
gold = { type = "integer", range = [0, 100], start = 0 }
[contexts.start]
verb = "gate"
[verbs.gate]
roles = [{ options = [{ verb = "pay" }, { verb = "fly", when = "gold > 50" }, { verb = "bet" }] }]
[verbs.bet]
effects = ["gold += roll(1, 6)"]
[verbs.pay]
ending = true
scene = { desirability = 1 }
[verbs.fly]
ending = true
scene = { desirability = 0 }
)toml";

Outcome played_out(threads::Thread& thread) {
  while (thread.turn().next) thread.step();
  return thread.outcome();
}

TEST(Stepping, EndsEachThreadAsTheFastEngineDoes) {
  const Story story(io::read_world(test::source_path("examples/tavern.toml")),
                    {.constants = {{"tiring", 0.25F}}});
  const auto thread = story.thread(5);
  for (std::uint64_t number = 0; number < 50; ++number) {
    thread->begin(number);
    thread->step();
    const auto saved = thread->fork(number);
    const Outcome expected = threadtest(story, 5, {number, number + 1}).outcomes(story.world).at(0).first;
    EXPECT_EQ(played_out(*thread), expected);
    EXPECT_EQ(played_out(*saved), expected);
  }
}

TEST(Stepping, APlayerTriesAChoiceOnCopiesThatHaveOtherDraws) {
  const Story story(io::parse_world(duel, "duel.toml"), {});
  EXPECT_EQ(story.world.places[0].roles[0].options[2].location, (Location{"duel.toml", 6}));
  EXPECT_EQ(story.world.places[1].location, (Location{"duel.toml", 7}));
  const auto thread = story.thread(1);
  thread->begin(0);
  EXPECT_THROW(thread->choose(0), Error);  // The context opens; nobody chooses.
  thread->step();
  for (const std::size_t closed : {1, 3}) EXPECT_THROW(thread->choose(closed), Error);

  std::map<float, int> winnings;
  for (std::uint64_t other = 1; other <= 6000; ++other) {
    const auto trial = thread->fork(other);
    trial->choose(2);
    trial->step();
    ++winnings[trial->values().at(0).value];
    trial->choose(1);  // The director would have had them pay.
    ASSERT_EQ(outcome_name(story.world, played_out(*trial)), "fly");
  }
  ASSERT_EQ(winnings.size(), 6);
  for (const auto& [gold, count] : winnings) EXPECT_NEAR(count, 1000, 120) << gold;
  EXPECT_EQ(outcome_name(story.world, played_out(*thread)), "pay");
  EXPECT_EQ(thread->values().at(0).value, 0);
}

}  // namespace
}  // namespace oddsmith::story
