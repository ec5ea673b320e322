// The director, options with effects, shared roles and texts.
#include <fmt/format.h>

#include "oddsmith/story/watch.h"
#include "tests/story/every_engine.h"
#include "tests/support/program.h"

namespace oddsmith::story {
namespace {

const std::string counter = "variables.n = { type = 'integer', range = [0, 20], start = 0 }\n";

TEST(Director, ChoosesAsARoleDoes) {
  const auto world = [](const char* director) {
    return fmt::format("director = {{ {} }}\n", director) + R"([verbs]
a = { ending = true, scene = { desirability = 1 } }
b = { ending = true, scene = { desirability = 3 } })";
  };
  expect_odds(world(""), {{"b", 1}});
  expect_odds(world("choose = 'uniform'"), {{"a", 0.5}, {"b", 0.5}});
  expect_odds(world("choose = 'weighted'"), {{"a", 0.25}, {"b", 0.75}});
  expect_odds(world("choose = 'weighted', temperature = 0.5"), {{"a", 0.1}, {"b", 0.9}});
  const double low = 1 / (1 + std::exp(1.0));
  expect_odds(world("choose = 'softmax', temperature = 2"), {{"a", low}, {"b", 1 - low}});
}

TEST(Director, LetsOnlyTheOpenScenesOfHighestPriorityCompete) {
  expect_odds(R"toml(director.choose = 'weighted'
[verbs]
a = { ending = true, scene = { desirability = 100 } }
b = { ending = true, scene = { priority = "0.1 + 0.2", when = "chance(0.5)" } }
c = { ending = true, scene = { priority = 0.3, when = "chance(0.5)" } }
low = { ending = true, scene = { priority = -1, desirability = 1000 } }
shut = { ending = true, scene = { priority = 9, when = false } })toml",
              {{"a", 0.25}, {"b", 0.375}, {"c", 0.375}});
}

TEST(Director, RunsItsEffectsBeforeEachPick) {
  // The third pick sees n == 3, so there are two chances to leave early.
  expect_odds(counter + R"(director = { choose = 'uniform', effects = ['n += 1'] }
[verbs]
day.scene = true
a = { ending = true, scene = true }
b = { ending = true, scene = { when = 'n == 3', priority = 1 } })",
              {{"a", 0.75}, {"b", 0.25}});
}

TEST(Director, HasAQuicktestAndIsWatchedInPlay) {
  const std::string world = R"(variables.n = { type = 'integer', range = [0, 3], start = 0 }
director = { choose = 'weighted', effects = ['n += 1'] }
[verbs]
day.scene = { desirability = 3, when = 'n > 0' }
a = { ending = true, scene = { desirability = 1, when = 'n > 0' } }
b = { ending = true, scene = { when = 'n == 3', priority = 1 } })";
  const Story theory = story_of(world, {.theoretical = true});
  const std::vector<RoleRef> roles = roles_to_test(theory, {});
  const RoleTally tally = quicktest(theory, roles, true, 1, {0, test_samples}).at(0);
  for (std::size_t slice = 0; const double share : {0.375, 0.125, 0.25, 0.25, 0.0})
    expect_share(static_cast<double>(tally.pie(0)[slice++]) / test_samples, share);
  EXPECT_EQ(tally.pie(3)[2], test_samples);  // with n at its most

  // Of 1 + 3/4 + 9/16 picks in a thread, the last is b.
  const Story real = theory.as_played();
  const RoleInPlay played =
      watch(real, Watch::of_roles(real, roles), 1, {test_samples, false}, {}).value().roles[0];
  expect_share(static_cast<double>(played.counts[2]) / test_samples, 9.0 / 16);
  EXPECT_NEAR(played.terms[0].mean(), (16 + 2 * 12 + 3 * 9) / 37.0, 0.01);
}

TEST(Director, LeavesAReplaysStartAsTheFileHasIt) {
  const threads::Transcript told =
      story_of(counter + "director.effects = ['n += 1']\nverbs.a = { scene = true, ending = true }")
          .replay(1, 0);
  EXPECT_EQ(told.start.at(0).value, 0);
  EXPECT_EQ(told.opening.director.value().changes.at(0).after, 1);
}

TEST(Director, WaitsForAsManyOtherEventsAsACooldownSays) {
  const Story story = story_of(R"(constants.rest = 0
[verbs]
card.scene = { desirability = 1, cooldown = 'rest' }
filler.scene = true)",
                               {.max_events = 12});
  for (const auto& [rest, cards] :
       std::map<double, std::uint64_t>{{0, 12}, {1, 6}, {2, 4}, {3, 3}, {1e12, 1}})
    EXPECT_EQ(story.with_constants({{"rest", rest}})->play(1, {0, 1}, {}).events[0], cards) << rest;
}

const std::string stall = counter + R"toml(bags.deck = [1, 2]
director.effects = ["n += 10"]
[verbs.go]
text = "You have {n} {{coins}}."
director = false
choices = [
  { name = "buy", effects = ["n = draw(deck)", "n += 1"], text = "Now {n / 4}." },
  { name = "shut", when = "n > 0" },
  { verb = "c", effects = ["n = 7"] },
  { name = "wait" },
]
[verbs.a]
ending = true
scene.when = "n == 12"
[verbs.b]
ending = true
scene.when = "n == 13"
[verbs.c]
ending = true
[contexts.start]
verb = "go")toml";

TEST(Choices, RunTheirEffectsAndLeaveTheRestToTheDirector) {
  expect_odds(stall, {{"a", 1.0 / 6}, {"b", 1.0 / 6}, {"c", 1.0 / 3}, {"go", 1.0 / 3}});
  const Story story = story_of(stall, {.measures = {"n"}});
  EXPECT_TRUE(story.world.places[0].roles[0].is_player);
  EXPECT_EQ(story.world.places[0].roles[0].name, "player");
  const ThreadTally tally = threadtest(story, 1, {0, 1000});
  EXPECT_EQ(tally.measures[0].lowest(), 7);
  EXPECT_GE(story.measure_extremes(tally)[0].high, 13);
}

TEST(Choices, AnOverruledOneLeavesNoTrace) {
  const Story story = story_of(stall);
  const auto thread = story.thread(1);
  thread->explains = true;
  for (std::uint64_t number = 0; number < 20; ++number) {
    thread->begin(number);
    thread->step();
    EXPECT_EQ(thread->turn().text, "You have 0 {coins}.");
    thread->choose(0);
    const double bought = thread->values()[0].value;
    EXPECT_EQ(thread->turn().roles[0].text, bought == 12 ? "Now 0.5." : "Now 0.75.");
    thread->choose(3);
    EXPECT_EQ(thread->values()[0].value, 10);
    EXPECT_FALSE(thread->turn().next);
    thread->choose(0);
    EXPECT_EQ(thread->values()[0].value, bought);
  }
}

TEST(Choices, AreWatchedWithTheValuesThatTheyWereMadeOn) {
  const Story story = story_of(counter + R"(contexts.start.verb = 'go'
[verbs.go]
effects = ['n += 1']
choices = [{ verb = 'go', when = 'n < 5', effects = ['n += 2'] }])");
  const Watch seen = watch(story, Watch::of_roles(story, {{0, 0}}), 1, {10}, {}).value();
  // It decides at 1, 4 and 7.
  EXPECT_EQ(seen.roles[0].terms[0].mean(), 4);
  EXPECT_EQ(seen.roles[0].counts, (std::vector<std::uint64_t>{20, 10, 0}));
}

TEST(Choices, OfATargetActOnThatTarget) {
  expect_odds(R"(variables.hit = { per = 'actor', type = 'flag', start = 0 }
actors = { ada = {}, bo = {}, cy = {}, di = {} }
contexts.start = { verb = 'go', subject = 'ada', object = 'bo' }
[verbs]
go.choices = [{ name = 'hit', among = 'target != di', effects = ['hit[target] = 1'] }, { name = 'duck', effects = ['hit[self] = 1'] }]
a = { ending = true, scene.when = 'hit[subject]' }
b = { ending = true, scene.when = 'hit[object]' }
c = { ending = true, scene.when = 'hit[cy]' })",
              {{"a", 1.0 / 3}, {"b", 1.0 / 3}, {"c", 1.0 / 3}});
}

TEST(Situations, AreAskedAboutWithoutAContext) {
  const std::string world = R"(variables.hp = { per = 'actor', type = 'integer', range = [1, 4] }
actors = { ada = {}, bo = {}, cy = {} }
[verbs.go]
roles = [{ options = [{ verb = 'a', when = 'hp[ada] == 4' }, { verb = 'b', when = 'object == bo' }, { verb = 'c' }] }]
)" + abc + "require = 'hp[ada] > 1'";
  expect_odds(world, {{"a", 1.0 / 3}, {"b", 2.0 / 3}}, {.object = "bo"});
  expect_odds(world, {{"a", 0.5}, {"c", 0.5}}, {.subject = "bo", .require = {"hp[ada] != 2"}});
  // A quicktest has no context, so hp[ada] is 1 or 4.
  const Story theory = story_of(
      world,
      story::Setup{.subject = "self != ada", .require = {"hp[ada] != 2", "hp[ada] != 3"}}.for_quicktest());
  const RoleTally tally = quicktest(theory, {{0, 0}}, false, 1, {0, test_samples}).at(0);
  expect_share(static_cast<double>(tally.counts[0]) / test_samples, 0.5);
  expect_share(static_cast<double>(tally.counts[1]) / test_samples, 0.125);
  EXPECT_TRUE(quicktest(theory, {{0, 0}}, false, 1, {0, 50}).at(0) ==
              scalar::quicktest(theory, {0, 0}, {}, 1, {0, 50}));
}

// The figures are those of the long forms, from 20 and 2 million threads.
TEST(ShortWorlds, GiveTheOddsOfTheirLongForms) {
  const auto shares = [](const std::string& name, const story::Setup& setup) {
    return outcome_shares(
        {io::read_world(test::source_path("bench/story/worlds/" + name + "_short.toml")), setup});
  };
  expect_share(shares("kingdom", {})["old_age"], 0.00772440925);
  Shares rested = shares("kingdom", {.constants = {{"rest", 5}}}), rumour = shares("gossip", {});
  for (const auto& [name, share] :
       Shares{{"too_much_army", 0.3172}, {"no_faith", 0.1605}, {"old_age", 0.00646}})
    expect_share(rested[name], share);
  for (const auto& [name, share] :
       Shares{{"forgotten", 0.6040}, {"scandal", 0.3801}, {"duel", 0.0119}, {"forgiven", 0.0041}})
    expect_share(rumour[name], share);
}

}  // namespace
}  // namespace oddsmith::story
