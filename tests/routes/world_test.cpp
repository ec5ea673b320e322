#include <fmt/format.h>

#include "oddsmith/os/files.h"
#include "tests/routes/quests.h"
#include "tests/story/generated_world.h"
#include "tests/support/program.h"

namespace oddsmith::routes {
namespace {

// `go` leads to `a` if the condition holds.
std::string gate(const std::string& condition, const std::string& more = "") {
  return more + "\n[verbs.go]\nroles.options = [{ verb = 'a', when = '" + condition + "' }, { verb = 'b' }]" +
         story::abc;
}

TEST(WorldRoutes, ThePlayerMayTakeAnyOptionAndOthersFollowTheirRules) {
  const auto world = [](const char* role) {
    return fmt::format(
        "[[verbs.go.roles]]\n{}\noptions = [{{ verb = 'a', inclination = 1 }}, {{ verb = 'b', inclination = "
        "0 }}, "
        "{{ verb = 'c', when = '0' }}]{}",
        role, story::abc);
  };
  EXPECT_EQ(length_of(find_in_world(world("player = true"), "b")), 2);
  EXPECT_EQ(length_of(find_in_world(world("choose = 'softmax'"), "b")), 2);
  expect_proof(find_in_world(world("choose = 'best'"), "b"), Proof::Kind::exhausted);
  expect_proof(find_in_world(world("choose = 'weighted'"), "b"), Proof::Kind::exhausted);
  expect_proof(find_in_world(world("player = true"), "c"), Proof::Kind::condition);
}

TEST(WorldRoutes, ForceUnlikelyDraws) {
  std::string long_shots = "chance(1e-9)";
  for (int i = 0; i < 30; ++i) long_shots += i % 3 == 0 ? " and not chance(0.999)" : " and chance(0.001)";
  for (const std::string& condition :
       {long_shots, std::string("roll(1, 1000000) == 777777"), std::string("roll(20, 6) == 120"),
        std::string("uniform(0, 1) < 1e-6 and uniform(0, 1) > 0.999999"), std::string("normal(0, 1) > 5"),
        std::string("abs(uniform(0, 10) - 3.337) < 0.0001")})
    EXPECT_EQ(length_of(find_in_world(gate(condition), "a")), 2) << condition;
}

TEST(WorldRoutes, FindNarrowStarts) {
  const std::string variables =
      "[variables]\nx = {}\ny = {}\nz = {}\nn = { type = 'integer', range = [0, 99999] }";
  EXPECT_EQ(
      length_of(find_in_world(gate("x > 0.999 and y < -0.999 and abs(z - x / 3) < 0.0001", variables), "a")),
      2);
  EXPECT_EQ(length_of(find_in_world(gate("n * 3 == 123456", variables), "a")), 2);
  const story::Setup setup = {.require = {"x > 0.99 and y > 0.99"}};
  EXPECT_EQ(length_of(find_in_world(gate("z < -0.9", variables), "a", setup)), 2);
  expect_proof(find_in_world(gate("x < 0.5", variables), "a", setup), Proof::Kind::condition);
}

TEST(WorldRoutes, CopiesOfADrawAreOneDraw) {
  const std::string twice = "[define]\n'odd(x)' = 'x == 1 and x == 2'";
  expect_proof(find_in_world(gate("odd(roll(1, 6))", twice), "a"), Proof::Kind::exhausted);
}

TEST(WorldRoutes, ABagGivesEachTokenOnce) {
  const std::string bag =
      "[bags]\ncards = [1, 2, 3]\n[variables]\nx = { range = [0, 9] }\ny = { range = [0, 9] }";
  const story::Setup setup = {.given = {"x = draw(cards)", "y = draw(cards)"}};
  EXPECT_EQ(length_of(find_in_world(gate("x + y == 5", bag), "a", setup)), 2);
  expect_proof(find_in_world(gate("x + y == 6", bag), "a", setup), Proof::Kind::exhausted);
}

std::string bench_world(const std::string& name) {
  return os::read_file(test::source_path("bench/story/worlds/" + name + ".toml"), 1 << 20);
}

TEST(WorldRoutes, FindTheKingdomsAscension) {
  // Five omens alone would leave no people, so one more card is needed.
  EXPECT_EQ(length_of(find(story::story_of(bench_world("kingdom_short")), "ascension", Quest().work)), 7);
}

TEST(WorldRoutes, BreakSevenSealsWithContinuousChance) {
  const std::string seals = R"toml(
[variables]
day = { type = "integer", range = [0, 40], start = 0 }
broken = { type = "integer", range = [0, 7], start = 0 }
[verbs.go]
effects = ["day += 1", "broken += chance(0.005 + uniform(-0.005, 0.005))", "broken -= broken < 7 and chance(0.02)"]
roles.options = [{ verb = "a", when = "broken == 7" }, { verb = "b", when = "day == 40" }, { verb = "go" }]
)toml";
  EXPECT_EQ(length_of(find_in_world(seals + story::abc, "a")), 8);
  EXPECT_EQ(length_of(find_in_world(seals + story::abc, "b")), 41);
  expect_proof(find_in_world(seals + story::abc, "c"), Proof::Kind::no_way_in);
}

// Each room has a lever, and the door needs the odd ones up and the even ones down.
TEST(WorldRoutes, SetManyLevers) {
  constexpr int rooms = 30;
  std::string variables = "[variables]\n", verbs, door = "1";
  for (int i = 0; i < rooms; ++i) {
    variables += fmt::format("up{} = {{ type = 'flag', start = 0 }}\n", i);
    door += fmt::format(" and up{} == {}", i, i % 2);
    verbs += fmt::format(
        "r{0}.choices = [{{ name = 'pull', verb = 'r{0}', effects = ['up{0} = 1 - up{0}'] }}, {{ verb = "
        "'{1}' }}]\n",
        i, i + 1 < rooms ? fmt::format("r{}", i + 1) : "door");
  }
  const std::string text = variables + "[verbs]\ngo.choices = [{ verb = 'r0' }]\n" + verbs +
                           "door.choices = [{ verb = 'go' }, { verb = 'a', when = '" + door + "' }]" +
                           story::abc;
  EXPECT_EQ(length_of(find_in_world(text, "a")), 3 + rooms + rooms / 2);
}

TEST(WorldRoutes, DrawTheRightCardsOfALargeDeck) {
  std::string text =
      "[variables]\nquest = { type = 'integer', range = [0, 8], start = 0 }\nmood = { type = 'integer', "
      "range = [0, 99], start = 50 }\n"
      "[director]\nchoose = 'uniform'\n[verbs]\nwin = { ending = true, scene = { when = 'quest == 8', "
      "priority = 1 } }\n";
  for (int card = 0; card < 400; ++card) {
    text += card % 50 == 7
                ? fmt::format("c{} = {{ scene.when = 'quest == {}', effects = ['quest += 1'] }}\n", card,
                              card / 50)
                : fmt::format(
                      "c{} = {{ scene = {{ once = true, when = 'mood > 0' }}, effects = ['mood += {}'] }}\n",
                      card, card % 7 - 3);
  }
  EXPECT_EQ(length_of(find(story::story_of(text), "win", 100'000'000)), 9);
}

const std::string mine = R"toml(
[variables]
gold = { type = "integer", range = [0, 1000], start = 0 }
mood = { type = "integer", range = [0, 1000], start = 0 }
[verbs.go]
choices = [
  { name = "dig", verb = "go", effects = ["gold += roll(1, 2) - 1"] },
  { name = "sing", verb = "go", effects = ["mood += roll(1, 6)"] },
  { name = "gamble", verb = "go", effects = ["gold -= 3", "mood -= 1"] },
  { verb = "a", when = "gold >= 300" },
  { verb = "b", when = "mood > 1000" },
  { verb = "c", when = "mood == 17" },
]
)toml" + story::abc;

TEST(WorldRoutes, CountUpALongWay) { EXPECT_EQ(length_of(find_in_world(mine, "a")), 302); }

TEST(WorldRoutes, SayWhenARouteIsTheShortest) {
  const Finding finding = find_in_world(mine, "c");
  EXPECT_EQ(length_of(finding), 5);
  EXPECT_TRUE(finding.is_shortest);
}

TEST(WorldRoutes, TheLimitOnEventsProvesNothing) {
  const Finding finding = find_in_world(mine, "a", {.max_events = 6});
  EXPECT_EQ(finding.status, Status::unknown);
  EXPECT_EQ(finding.obstacle, Finding::Obstacle::only_longer);
  EXPECT_EQ(length_of(find_in_world(mine, "c", {.max_events = 5})), 5);
  EXPECT_EQ(find_in_world(mine, "c", {.max_events = 4}).status, Status::unknown);
}

TEST(WorldRoutes, NameTheConditionThatNeverHolds) {
  const Finding finding = find_in_world(mine, "b");
  expect_proof(finding, Proof::Kind::condition);
  EXPECT_EQ(finding.proof.conditions.at(0).condition.text, "mood > 1000");
  EXPECT_EQ(finding.proof.conditions.at(0).condition.location.line, 11U);
}

TEST(WorldRoutes, LeadToAnOptionOrALine) {
  EXPECT_EQ(length_of(find_in_world(mine, "go/player/sing")), 1);
  EXPECT_EQ(length_of(find_in_world(mine, "test.toml:12")), 4);
  EXPECT_EQ(find_in_world(mine, "test.toml:11").status, Status::impossible);
  for (const char* name : {"test.toml:3", "other.toml:12", "goo", "go/player/dance"})
    EXPECT_THROW(find_in_world(mine, name), Error) << name;
}

TEST(WorldRoutes, ALineOfSeveralOptionsIsNoOneTarget) {
  const std::string text =
      "[verbs.go]\nchoices = [{ verb = 'a', when = 'false' }, { verb = 'b' }]" + story::abc;
  EXPECT_THAT([&] { find_in_world(text, "test.toml:2"); },
              testing::ThrowsMessage<Error>(testing::HasSubstr("both go/player/a and go/player/b")));
}

TEST(WorldRoutes, NoProofRestsOnRoundingOrOnAValueWithNoLimit) {
  const std::string variables = "[variables]\nx = { range = [0, 0.3], start = '0.1 + 0.2' }";
  for (const char* condition :
       {"x >= 0.3", "x == 0.1 * 3", "not (0 / 0 < 1)", "sqrt(x - 1) != 0", "events + 1 >= 2",
        "events * 2 > 1", "-events < 0", "max(events, 0) - 1 == 0", "since(a) > 1e8"})
    EXPECT_EQ(length_of(find_in_world(gate(condition, variables), "a")), 2) << condition;
}

std::vector<Finding> every_verb(const story::Story& story) {
  return reach(story, {.has_every_place = true, .work = 1'000'000}).targets;
}

TEST(WorldRoutes, AgreeWithExactOnGeneratedWorlds) {
  int reached = 0, impossible = 0, missed = 0;
  for (int seed = 0; seed < static_cast<int>(test::world_count(60)) && !HasFailure(); ++seed) {
    const std::string text =
        test::generated_world(seed, {.actors = seed % 4, .discrete = true, .storylets = seed % 3 == 0});
    SCOPED_TRACE(fmt::format("seed {}\n{}", seed, text));
    const story::Story story = story::story_of(text);
    threads::Unreached never;
    try {
      never = story.with_random_player()->solve(2000, {.jobs = 1})->coverage.verbs;
    } catch (const Error&) {
      continue;
    }
    for (const Finding& finding : every_verb(story)) {
      const std::string& name = finding.target.name;
      const bool is_possible =
          std::ranges::count(never.never_offered, name) + std::ranges::count(never.never_chosen, name) == 0;
      EXPECT_NE(finding.status, is_possible ? Status::impossible : Status::reached) << name;
      reached += finding.status == Status::reached ? 1 : 0;
      impossible += finding.status == Status::impossible ? 1 : 0;
      missed += finding.status == Status::unknown && is_possible ? 1 : 0;
    }
  }
  EXPECT_GT(reached, 50);
  EXPECT_GT(impossible, 10);
  EXPECT_LE(missed, reached / 10);
}

TEST(WorldRoutes, FindWhatThreadsDoOnGeneratedWorlds) {
  int seen = 0, missed = 0;
  for (int seed = 0; seed < static_cast<int>(test::world_count(40)) && !HasFailure(); ++seed) {
    const std::string text = test::generated_world(seed, {.storylets = seed % 2 == 0});
    SCOPED_TRACE(fmt::format("seed {}\n{}", seed, text));
    const story::Story story = story::story_of(text, {.max_events = 40});
    const threads::ThreadTally tally = story.with_random_player()->play(1, {0, 2000}, {.jobs = 1});
    for (const Finding& finding : every_verb(story)) {
      if (tally.events[finding.target.id] == 0) continue;
      EXPECT_NE(finding.status, Status::impossible) << finding.target.name;
      ++seen;
      missed += finding.status == Status::unknown ? 1 : 0;
    }
  }
  EXPECT_GT(seen, 80);
  // It has a five-hundredth of the usual work.
  EXPECT_LE(missed, seen / 4);
}

}  // namespace
}  // namespace oddsmith::routes
