// Learned players of small games, against exact best play and closed forms.
#include "oddsmith/players/learning.h"

#include <gmock/gmock.h>

#include "oddsmith/players/player.h"
#include "oddsmith/threads/claims.h"
#include "tests/story/worlds.h"

namespace oddsmith::players {
namespace {

using Use = threads::OptionAdvice::Use;

struct Game {
  Game(const std::string& text, const std::string& player) {
    story::World world = io::parse_world(text, "test.toml");
    story::Setup setup;
    style = threads::parse_play_style(player, world, setup.measures);
    story = std::make_shared<story::Story>(std::move(world), setup);
  }

  Learned learned(double effort, unsigned jobs = 0) const {
    return learn(*story, style.aim, 1, effort, {jobs}).value();
  }
  threads::ThreadTally tally(const Learned& player) const {
    return story->with_strategy(player.strategy)->play(1, {0, 30'000}, {});
  }
  double result(const threads::ThreadTally& played) const {
    return style.aim.subject.estimate(story->outline(), played, story->measure_extremes(played)).value;
  }
  double result(double effort) const { return result(tally(learned(effort))); }
  double exact(const threads::PlayStyle& as) const {
    const threads::Solution solution = solve(*story, as, 1'000'000, {}).value();
    if (style.aim.subject.measure) return solution.measures[0].values.mean();
    double chance = 0;
    for (const threads::Fate& fate : solution.fates)
      chance += style.aim.subject.is_about(fate.outcome) ? fate.probability : 0;
    return chance;
  }

  threads::PlayStyle style;
  std::shared_ptr<const threads::Playable> story;
};

void expect_near_best(const std::string& text, const std::string& player, double effort) {
  const Game game(text, player);
  const double random = game.exact({threads::PlayStyle::Kind::random}), best = game.exact(game.style);
  EXPECT_NEAR((game.result(effort) - random) / (best - random), 1, 0.1) << player;
}

// Hold what has been thrown, or throw again and lose it on a 1.
const std::string pig = R"toml(
[variables]
bank = { type = "integer", range = [0, 60], start = 0 }
pot = { type = "integer", range = [0, 60], start = 0 }
turn = { type = "integer", range = [0, 3], start = 0 }
die = { type = "integer", range = [0, 6], start = 0 }
[verbs.go]
roles = [{ options = [{ verb = "a", when = "turn == 3 and bank >= 25" }, { verb = "b", when = "turn == 3" }] }]
choices = [{ verb = "throw" }, { name = "hold", verb = "go", effects = ["bank += pot", "pot = 0", "turn += 1"] }]
[verbs.throw]
effects = ["die = roll(1, 6)", "pot = (pot + die) * (die > 1)", "turn += die == 1", "die = 0"]
roles = [{ options = [{ verb = "go" }] }]
)toml" + story::abc;

// Keep a meter off both its ends for so many turns. The effects are in the verbs.
std::string tightrope(int turns) {
  return fmt::format(R"toml(
[variables]
turn = {{ type = "integer", range = [0, {0}], start = 0 }}
lean = {{ type = "integer", range = [0, 10], start = 5 }}
[verbs.go]
effects = ["turn += 1"]
roles = [{{ options = [{{ verb = "b", when = "lean == 0 or lean == 10" }}, {{ verb = "a", when = "turn == {0}" }}] }}]
choices = [{{ verb = "left" }}, {{ verb = "right" }}]
[verbs.left]
effects = ["lean -= roll(1, 4)"]
roles = [{{ options = [{{ verb = "go" }}] }}]
[verbs.right]
effects = ["lean += roll(1, 4)"]
roles = [{{ options = [{{ verb = "go" }}] }}]
)toml",
                     turns) +
         story::abc;
}

// Twelve turns of a dial, each of which must be right. As written it is opened, if `knows_code`.
std::string safe(const std::string& chance_to_hold, bool knows_code = false) {
  std::string options;
  for (int turn = 0; turn < 4; ++turn) {
    std::string is_right = "0";
    for (int at = 0; const char digit : std::string_view("201330210231")) {
      if (digit - '0' == turn) is_right += fmt::format(" or at == {}", at);
      ++at;
    }
    options += fmt::format(
        R"toml({{ name = "o{}", verb = "go", inclination = "{}", effects = ["at = (at + 1) * ({}) * chance({})"] }},)toml",
        turn, knows_code ? is_right : "0", is_right, chance_to_hold);
  }
  return R"toml(
[variables]
at = { type = "integer", range = [0, 12], start = 0 }
time = { type = "integer", range = [0, 40], start = 0 }
[verbs.go]
effects = ["time += 1"]
roles = [{ options = [{ verb = "a", when = "at == 12" }, { verb = "b", when = "time == 40" }] },
  { name = "thief", player = true, options = [)toml" +
         options + "] }]\n" + story::abc;
}

TEST(Learning, PushesItsLuckForAChanceOrAMean) {
  expect_near_best(pig, "best:a", 0.02);
  expect_near_best(pig, "best:mean:bank", 0.02);
  expect_near_best(pig, "worst:mean:abs(bank - 12)", 0.02);
}

TEST(Learning, AvoidsAnOutcome) { expect_near_best(tightrope(10), "worst:b", 0.01); }

TEST(Learning, FindsAWinThatRandomPlayNeverLivesToSee) { expect_near_best(tightrope(100), "best:a", 0.03); }

TEST(Learning, OpensALock) {
  expect_near_best(safe("1"), "best:a", 0.02);
  expect_near_best(safe("0.95"), "best:a", 0.04);
}

TEST(Learning, WeighsContinuousOffers) {
  const Game game(R"toml(
[variables]
seen = { type = "integer", range = [0, 10], start = 0 }
offer = { range = [0, 1], start = 0 }
[verbs.go]
effects = ["seen += 1", "offer = uniform(0, 1)"]
choices = [{ verb = "a" }, { verb = "go", when = "seen < 10" }]
)toml" + story::abc,
                  "best:mean:offer");
  double best = 0;
  for (int left = 0; left < 10; ++left) best = (1 + best * best) / 2;
  EXPECT_NEAR(game.result(0.01), best, 0.01);
}

TEST(Learning, DoesNotMarkTime) {
  const Game game(R"toml(
[variables]
step = { type = "integer", range = [0, 8], start = 0 }
[verbs.go]
roles = [{ options = [{ verb = "a", when = "step == 8 and chance(0.7)" }, { verb = "b", when = "step == 8" }] }]
choices = [{ name = "wait", verb = "go" }, { name = "back", verb = "go", effects = ["step -= 1"] },
  { name = "on", verb = "go", effects = ["step += 1"] }, { verb = "c" }]
)toml" + story::abc,
                  "best:a");
  const threads::ThreadTally tally = game.tally(game.learned(0.03));
  EXPECT_EQ(tally.loops.count, 0U);
  EXPECT_NEAR(game.result(tally), 0.7, 0.015);
}

const std::string wager = R"toml(
[variables]
mood = { range = [0, 1] }
[verbs.go]
choices = [{ verb = "nod" }, { verb = "bow" }]
[verbs.nod]
roles = [{ options = [{ verb = "bet" }] }]
[verbs.bow]
roles = [{ options = [{ verb = "bet" }] }]
[verbs.bet]
choices = [{ verb = "likely" }, { verb = "unlikely" }]
[verbs.likely]
roles = [{ options = [{ verb = "a", when = "chance(0.5 + 0.4 * mood)" }, { verb = "b" }] }]
[verbs.unlikely]
roles = [{ options = [{ verb = "a", when = "chance(0.3)" }, { verb = "b" }] }]
)toml" + story::abc;

TEST(Learning, AdvisesOnlyWhereOptionsDiffer) {
  const threads::Advice advice = Game(wager, "best:a").learned(0.02).advice;
  ASSERT_EQ(advice.size(), 2U);
  EXPECT_NEAR(advice[0].met, 1, 0.05);
  EXPECT_NEAR(advice[0].stake, 0.2, 0.025);
  EXPECT_EQ(advice[0].options.at(0).use, Use::always);
  EXPECT_EQ(advice[0].options.at(1).use, Use::never);
  EXPECT_NEAR(advice[0].options[1].cost, 0.4, 0.04);
  EXPECT_EQ(advice[1].stake, 0);
  EXPECT_THAT(advice[1].options, testing::Each(testing::Field(&threads::OptionAdvice::use, Use::no_matter)));
}

TEST(Learning, MixesInRandomPicksAfterwards) {
  EXPECT_NEAR(Game(wager, "best:a@50%").result(0.01), 0.5 * 0.7 + 0.5 * 0.5, 0.012);
}

TEST(Learning, GivesTheSamePlayerOnAnyCores) {
  const Game game(pig, "best:a");
  const Learned one = game.learned(0.01, 1), three = game.learned(0.01, 3);
  EXPECT_EQ(one.practice, three.practice);
  EXPECT_TRUE(game.tally(one) == game.tally(three));
  EXPECT_EQ(one.advice.at(0).stake, three.advice.at(0).stake);
}

TEST(Learning, KeepsTheStoryAsWrittenIfThatDoesBetter) {
  const Game game(safe("1", true), "best:a");
  const Player player =
      find_player(game.story, game.style, 1, {.max_states = 0, .learning = 1e-4}, {}).value();
  EXPECT_EQ(game.result(player.story->play(1, {0, 1000}, {})), 1);
}

TEST(Learning, GivesNothingIfCancelled) {
  const Game game(pig, "best:a");
  const std::atomic<bool> cancel = true;
  EXPECT_FALSE(learn(*game.story, game.style.aim, 1, 1, {.cancel = &cancel}));
}

}  // namespace
}  // namespace oddsmith::players
