// Best and worst play of worlds, against closed forms, and against the threads that those players play.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "oddsmith/players/player.h"
#include "oddsmith/story/scalar/tallies.h"
#include "oddsmith/threads/claims.h"
#include "tests/story/generated_world.h"
#include "tests/story/worlds.h"

namespace oddsmith::story {
namespace {

using Taken = threads::OptionAdvice::Use;

struct Match {
  Match(World world, const std::string& player, Setup setup = {})
      : style(threads::parse_play_style(player, world, setup.measures)),
        story(std::make_shared<Story>(std::move(world), setup)) {}
  Match(const std::string& text, const std::string& player, const Setup& setup = {})
      : Match(io::parse_world(text, "test.toml"), player, setup) {}

  threads::Solution solved(std::uint64_t max_states = 100'000) const {
    return players::solve(*story, style, max_states, {}).value();
  }
  players::Player player() const { return players::find_player(story, style, 1, {}, {}).value(); }
  double chance(const threads::Solution& solution, const std::string& name) const {
    double sum = 0;
    for (const threads::Fate& fate : solution.fates)
      sum += outcome_name(story->world, fate.outcome) == name ? fate.probability : 0;
    return sum;
  }

  threads::PlayStyle style;
  std::shared_ptr<const Story> story;
};

// In exact odds, and in the threads of that player.
void expect_play(const std::string& text, const std::string& player, const std::string& outcome,
                 double chance) {
  SCOPED_TRACE(player);
  const Match match(text, player);
  EXPECT_NEAR(match.chance(match.solved(), outcome), chance, 1e-9);
  const players::Player found = match.player();
  EXPECT_NE(found.method, players::Player::Method::learned);
  expect_share(outcome_shares(dynamic_cast<const Story&>(*found.story))[outcome], chance);
}

std::string troll() {
  std::string text = R"toml(
[variables]
hero = { type = "integer", range = [0, 30], start = 30 }
troll = { type = "integer", range = [0, 40], start = 40 }
potions = { type = "integer", range = [0, 2], start = 2 }
[verbs.go]
roles = [{ name = "fate", options = [{ verb = "b", when = "hero == 0" }] },
  { name = "hero", player = true, options = [
    { verb = "drink", when = "potions > 0", inclination = "hero <= 8" }, { verb = "swing", inclination = 0.5 }] }]
[verbs.drink]
effects = ["potions -= 1", "hero += roll(2, 4) + 2"]
roles = [{ options = [{ verb = "claw" }] }]
[verbs.swing]
effects = ["troll -= (roll(1, 20) + 3 > roll(1, 20)) * (roll(1, 8) + 2)"]
roles = [{ options = [{ verb = "a", when = "troll == 0" }, { verb = "claw" }] }]
[verbs.claw]
effects = ["hero -= (roll(1, 20) > roll(1, 20)) * roll(2, 6)"]
roles = [{ options = [{ verb = "go" }] }])toml";
  return text + abc;
}

TEST(SolvedPlayers, FightAsASeparateDynamicProgramSays) {
  expect_play(troll(), "written", "a", 0.600472339);
  expect_play(troll(), "random", "a", 0.456060869);
  expect_play(troll(), "best:a", "a", 0.635562857);
  expect_play(troll(), "worst:b", "a", 0.635562857);
  expect_play(troll(), "worst:a", "a", 0.332320605);
  expect_play(troll(), "best:a@0%", "a", 0.456060869);
}

TEST(SolvedPlayers, SeeWhatWasDrawnButNotWhatWillBe) {
  const auto guessing = [](const std::string& start, const std::string& before, const std::string& after) {
    return fmt::format(R"toml([variables]
coin = {{ type = "flag"{0} }}
call = {{ type = "flag", start = 0 }}
[verbs.go]
effects = [{1}]
choices = [{{ name = "heads", verb = "show", effects = ["call = 1", {2}] }}, {{ name = "tails", verb = "show", effects = [{2}] }}]
[verbs.show]
roles = [{{ options = [{{ verb = "a", when = "coin == call" }}, {{ verb = "b" }}] }}])toml",
                       start, before, after) +
           abc;
  };
  expect_play(guessing(", start = 0", "", "'coin = chance(0.5)'"), "best:a", "a", 0.5);
  expect_play(guessing(", start = 0", "'coin = chance(0.5)'", ""), "best:a", "a", 1);
  expect_play(guessing("", "", ""), "best:a", "a", 1);
  expect_play(guessing("", "", ""), "best:a@80%", "a", 0.9);
}

TEST(SolvedPlayers, SeeWhichOptionsChanceHasOpened) {
  const std::string text = R"toml([verbs.go]
choices = [{ verb = "a", when = "chance(0.3)" }, { verb = "b", when = "chance(0.5)" }, { verb = "c" }])toml" +
                           abc;
  expect_play(text, "best:a", "a", 0.3);
  expect_play(text, "worst:c", "c", 0.35);
}

TEST(SolvedPlayers, CountTheCardsLeftInABag) {
  // Bet on one of three cards, of which one wins; or pass, and see it. No plan beats 1/3, unless a new bag
  // comes.
  const std::string text = R"toml(bags.deck = [1, 0, 0]
[variables]
card = { type = "flag", start = 0 }
[verbs.go]
choices = [{ name = "bet", verb = "show", effects = ["card = draw(deck)"] },
           { name = "pass", verb = "go", when = "count(go) < 3", effects = ["card = draw(deck)"] }]
[verbs.show]
roles = [{ options = [{ verb = "a", when = "card" }, { verb = "b" }] }])toml" +
                           abc;
  expect_play(text, "best:a", "a", 1.0 / 3);
  std::string endless = text;
  endless.replace(endless.find("count(go) < 3"), 13, "true");
  expect_play(endless, "best:a", "a", 1);
}

const std::string lobby = R"toml([verbs.go]
choices = [{ name = "wait", verb = "go" }, { name = "try", verb = "door" }]
[verbs.door]
roles = [{ choose = "weighted", options = [{ verb = "a", inclination = 1 }, { verb = "b", inclination = 3 }] }])toml" +
                          abc;

TEST(SolvedPlayers, StallOnlyWhereThatIsTheirAim) {
  const Match keen(lobby, "best:a");
  EXPECT_EQ(keen.solved().mean_length, 3);
  EXPECT_EQ(keen.chance(keen.solved(), "a"), 0.25);
  for (const char* player : {"worst:a", "best:loopybooby"}) {
    const Match idle(lobby, player);
    const threads::Solution solution = idle.solved();
    EXPECT_EQ(idle.chance(solution, "loopybooby"), 1);
    EXPECT_THAT(solution.loops.at(0).verbs, testing::ElementsAre(0));
  }
  expect_play(lobby, "worst:loopybooby", "a", 0.25);
}

TEST(SolvedPlayers, GiveWayToOneWhoKnowsThatTimeIsShort) {
  const Match match(R"toml([verbs.go]
choices = [{ verb = "dig" }, { verb = "leap" }]
[verbs.dig]
roles = [{ options = [{ verb = "a", when = "chance(0.001)" }, { verb = "go" }] }]
[verbs.leap]
roles = [{ options = [{ verb = "a", when = "chance(0.9)" }, { verb = "b" }] }])toml" +
                        abc,
                    "best:a", {.max_events = 40});
  EXPECT_NEAR(match.chance(match.solved(), "a"), 1, 1e-12);
  const players::Player player =
      players::find_player(match.story, match.style, 1, {.learning = 0.02}, {}).value();
  EXPECT_GT(outcome_shares(dynamic_cast<const Story&>(*player.story))["a"], 0.89);
}

TEST(SolvedPlayers, AreTheSameWhateverIsMeasured) {
  const Match match(lobby, "best:a", {.measures = {"events", "min(count(go), 3)"}});
  const threads::Solution solution = match.solved(2000);
  EXPECT_EQ(solution.measures[0].values.mean(), 3);
  EXPECT_EQ(solution.measures[1].values.mean(), 1);
}

TEST(SolvedPlayers, AimAtAMean) {
  // Up to three rolls, of which the last counts. Keeping 5 or 6 and then 4 to 6 gives 14/3.
  const std::string text = R"toml([variables]
die = { type = "integer", range = [0, 6], start = 0 }
[verbs.go]
effects = ["die = roll(1, 6)"]
choices = [{ name = "again", verb = "go", when = "count(go) < 3" }, { name = "keep", verb = "a" }])toml" +
                           abc;
  EXPECT_NEAR(Match(text, "best:mean:die").solved().measures[0].values.mean(), 14.0 / 3, 1e-12);
  EXPECT_NEAR(Match(text, "worst:mean:die", {.measures = {"events"}}).solved().measures[1].values.mean(),
              7.0 / 3, 1e-12);
  // A player may not dodge a low value by never ending.
  EXPECT_EQ(Match(lobby, "best:mean:-1").solved().measures[0].finite, 1);
}

TEST(SolvedPlayers, AimAtAMeanThatHasNoLastValue) {
  const std::string text = R"toml([verbs.go]
choices = [{ verb = "slow" }, { verb = "fast" }]
[verbs.slow]
roles = [{ options = [{ verb = "a", when = "chance(0.25)" }, { verb = "go" }] }]
[verbs.fast]
roles = [{ options = [{ verb = "a", when = "chance(0.5)" }, { verb = "go" }] }])toml" +
                           abc;
  EXPECT_NEAR(Match(text, "best:mean:count(go)").solved(8000).measures[0].values.mean(), 4, 1e-9);
  EXPECT_NEAR(Match(text, "worst:mean:count(go)").solved(8000).measures[0].values.mean(), 2, 1e-9);
}

TEST(SolvedPlayers, SayWhatEachOptionCosts) {
  const Match match(R"toml([verbs.go]
choices = [{ name = "left", verb = "fork" }, { name = "right", verb = "fork" }]
[verbs.fork]
choices = [{ name = "gamble", verb = "door" }, { name = "quit", verb = "b" }]
[verbs.door]
roles = [{ choose = "uniform", options = [{ verb = "a" }, { verb = "b" }] }])toml" +
                        abc,
                    "best:a");
  const threads::Advice advice = match.solved().advice;
  ASSERT_EQ(advice.size(), 2);
  using testing::FieldsAre;
  EXPECT_THAT(advice[0], FieldsAre(1, 0.25,
                                   testing::ElementsAre(FieldsAre(2, Taken::always, 1, 1, 0),
                                                        FieldsAre(3, Taken::never, 1, 0, 0.5))));
  EXPECT_THAT(advice[1], FieldsAre(1, 0, testing::Each(FieldsAre(testing::_, Taken::no_matter, 1, 0.5, 0))));
}

TEST(SolvedPlayers, KnowThatWaitingAloneNeverWins) {
  const Match match(R"toml(variables.guard = { type = "flag", start = 1 }
[verbs.go]
choices = [{ name = "wait", verb = "go", effects = ["guard = chance(0.5)"] }, { name = "run", verb = "dash" }]
[verbs.dash]
roles = [{ options = [{ verb = "b", when = "guard" }, { verb = "a" }] }])toml" +
                        abc,
                    "best:a");
  EXPECT_THAT(match.solved().advice.at(0).options,
              testing::Each(testing::Field(&threads::OptionAdvice::use, Taken::sometimes)));
  const threads::Advice idle = Match(lobby, "best:a").solved().advice;
  EXPECT_EQ(idle.at(0).options.at(0).use, Taken::never);
  EXPECT_EQ(idle.at(0).options.at(1).use, Taken::always);
}

TEST(SolvedPlayers, TellSmallMeansApartBesideAHugeOneAndFinishFirst) {
  const std::string text = R"toml(variables.g = { range = [-1e13, 100], start = 0 }
[verbs.go]
choices = [{ name = "low", verb = "a", effects = ["g = 1"] }, { name = "high", verb = "a", effects = ["g = 2"] },
           { name = "ruin", verb = "a", effects = ["g = -1e13"] }, { verb = "brink" }, { name = "wait", verb = "go" }]
[verbs.brink]
roles = [{ options = [{ verb = "a", when = "chance(0.5)", effects = ["g = 100"] }, { verb = "pit" }] }]
[verbs.pit]
roles = [{ options = [{ verb = "pit" }] }])toml" +
                           abc;
  const threads::ExactMeasure best = Match(text, "best:mean:g").solved().measures.at(0);
  EXPECT_EQ(best.values.mean(), 2);
  EXPECT_EQ(best.finite, 1);
  EXPECT_EQ(Match(text, "worst:mean:abs(g)").solved().measures.at(0).values.mean(), 1);
}

TEST(SolvedPlayers, FindTheRarestLoop) {
  const std::string text = R"toml([verbs.go]
choices = [{ verb = "brink" }, { verb = "a" }]
[verbs.brink]
roles = [{ options = [{ verb = "pit", when = "chance(1e-10) and chance(1e-10)" }, { verb = "a" }] }]
[verbs.pit]
roles = [{ options = [{ verb = "pit" }] }])toml" +
                           abc;
  const Match keen(text, "best:loopybooby"), shy(text, "worst:loopybooby");
  EXPECT_NEAR(keen.chance(keen.solved(), "loopybooby"), 1e-20, 1e-26);
  EXPECT_EQ(shy.chance(shy.solved(), "loopybooby"), 0);
}

TEST(SolvedPlayers, NeedAChoiceToMake) {
  EXPECT_THAT([] { Match("verbs.go.roles = [{ options = [{ verb = 'a' }] }]" + abc, "best:a").solved(); },
              testing::ThrowsMessage<Error>(testing::HasSubstr("player = true")));
}

TEST(SolvedPlayers, PlayThreadsWithTheirExactOddsInGeneratedWorlds) {
  constexpr double threads = 4000;
  const auto worlds = static_cast<int>(test::world_count(60));
  int compared = 0;
  for (int seed = 0; seed < worlds && !HasFailure(); ++seed) {
    const std::string text =
        test::generated_world(seed, {.actors = seed % 4, .discrete = true, .storylets = seed % 3 != 0});
    SCOPED_TRACE(fmt::format("seed {}\n{}", seed, text));
    const World world = test::with_players(io::parse_world(text, "generated"), seed);
    const std::string subject = seed % 2 == 0 ? "ending" : "mean:w0";
    const story::Setup setup = {.from = "v0", .max_events = 400};
    const Match match(world, (seed % 4 < 2 ? "best:" : "worst:") + subject + (seed % 5 == 0 ? "@70%" : ""),
                      setup);
    threads::Solution solution;
    try {
      solution = match.solved(3000);
    } catch (const Error& error) {
      EXPECT_THAT(error.what(), testing::ContainsRegex("too large|player = true"));
      continue;
    }
    // A threadtest takes a thread that ends late for one that never does.
    if (solution.is_tail_cut || solution.mean_length > 20) continue;
    const players::Player player = match.player();
    ASSERT_EQ(player.method, players::Player::Method::solved);
    const auto& story = dynamic_cast<const Story&>(*player.story);
    EXPECT_TRUE(threadtest(story, 1, {0, 20}) == scalar::threadtest(story, 1, {0, 20}));
    Shares shares;
    for (const auto& [outcome, sighting] : threadtest(story, 1, {0, 4000}).outcomes(world))
      shares[outcome_name(world, outcome)] = static_cast<double>(sighting.count) / threads;
    for (const auto& [name, share] : shares) {
      const double chance = match.chance(solution, name);
      EXPECT_GT(chance, 0) << name;
      EXPECT_NEAR(share, chance, 5 * std::sqrt(std::abs(chance * (1 - chance)) / threads) + 2 / threads)
          << name;
    }
    ++compared;
  }
  EXPECT_GT(compared, worlds / 4);
}

}  // namespace
}  // namespace oddsmith::story
