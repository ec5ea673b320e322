// The truth is a closed form or the story's exact odds.
#include "oddsmith/rare/estimate.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "oddsmith/ink/story.h"
#include "oddsmith/io/ink/ink_file.h"
#include "oddsmith/rare/solved.h"
#include "oddsmith/stats/tails.h"
#include "oddsmith/threads/claims.h"
#include "oddsmith/threads/terrain.h"
#include "tests/story/worlds.h"

namespace oddsmith::rare {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;
using Doubt = Estimate::Doubt;

constexpr double slight_effort = 0.02;

// Each day runs the effects, until `win` holds or the days are over. t counts them, and x, y and z start at
// 0.
story::Story days(int count, std::string_view effects, std::string_view win, const story::Setup& setup = {}) {
  return story::story_of(fmt::format(R"toml(
[variables]
t = {{ type = "integer", range = [0, 100], start = 0 }}
x = {{ type = "integer", range = [0, 100], start = 0 }}
y = {{ type = "integer", range = [0, 100], start = 0 }}
z = {{ range = [-100, 100], start = 0 }}
[verbs.go]
effects = ["t += 1", {}]
roles = [{{ options = [{{ verb = "a", when = "{}" }}, {{ verb = "b", when = "t == {}" }}, {{ verb = "go" }}] }}]
{})toml",
                                     effects, win, count, story::abc),
                         setup);
}

ink::Story ink_of(const std::string& text) {
  return ink::Story(io::parse_ink(text + "\n== a\n-> END\n== b\n-> END\n", "test.ink", {}));
}

Question question_of(const threads::Playable& story, std::string_view goal = "a", std::string progress = "") {
  std::vector<std::string> measures;
  return {threads::parse_subject(goal, story.outline(), measures), std::move(progress), slight_effort};
}

Estimate split(const threads::Playable& story, const Question& question, std::uint64_t seed = 1,
               const parallel::Control& control = {}) {
  return estimate(story, question, seed, story.empty_tally(), control);
}

double solved(const threads::Playable& story) {
  const threads::Solution solution = story.solve(1'000'000, {}).value();
  const threads::Expectation goal = question_of(story).goal;
  return std::ranges::find_if(solution.fates,
                              [&](const threads::Fate& fate) { return goal.is_about(fate.outcome); })
      ->probability;
}

// Within twice its interval, which is narrow.
void expect_chance(const Estimate& found, double truth) {
  ASSERT_TRUE(found.is_trusted());
  EXPECT_GT(truth, 2 * found.interval.low - found.chance);
  EXPECT_LT(truth, 2 * found.interval.high - found.chance);
  EXPECT_LT(found.interval.high / found.interval.low, 1.7);
}

void expect_exact_chance(const threads::Playable& story, const std::string& progress = "") {
  expect_chance(split(story, question_of(story, "a", progress)), solved(story));
}

TEST(Rare, FindsItsOwnMeasureOfProgress) {
  const story::Story story = days(20, R"t("y = roll(1, 6)", "x += chance(0.003)")t", "x == 5");
  const Estimate found = split(story, question_of(story));
  expect_chance(found, stats::binomial_at_least(5, 20, 0.003));
  EXPECT_EQ(found.method, Estimate::Method::splitting);
  EXPECT_EQ(found.guides.at(0), "x");
}

TEST(Rare, IsUnbiasedAndItsIntervalCovers) {
  const story::Story story = days(6, R"t("x += chance(0.01)")t", "x == 3");
  Question question = question_of(story);
  question.effort = 0.002;
  const double truth = stats::binomial_at_least(3, 6, 0.01);
  constexpr int seeds = 40;
  int covered = 0;
  double sum = 0;
  for (int seed = 0; seed < seeds; ++seed) {
    const Estimate found = split(story, question, seed);
    covered += found.interval.low <= truth && truth <= found.interval.high ? 1 : 0;
    sum += found.chance;
  }
  EXPECT_GE(covered, 36);
  EXPECT_NEAR(sum / seeds / truth, 1, 0.025);
}

TEST(Rare, AddsUpTwoWaysThoughProgressShowsOnlyTheLesser) {
  expect_exact_chance(days(12, R"t("x += chance(0.02)", "y += chance(0.002)")t", "x == 7 or y == 4"), "x");
}

TEST(Rare, AProgressThatNeverChangesDoesNoHarm) {
  expect_exact_chance(days(12, R"t("x += chance(0.002)")t", "x == 4"), "y");
}

TEST(Rare, PassesOneVeryUnlikelyStep) {
  expect_exact_chance(days(10, R"t("x += chance(0.002)", "x += 4 * chance(0.000000001)")t", "x >= 4"));
  const story::Story tail = days(1, R"t("z = normal(0, 1)")t", "z > 4.5");
  expect_chance(split(tail, question_of(tail)), stats::normal_at_least(4.5));
}

TEST(Rare, PassesAnUnlikelyOption) {
  expect_exact_chance(story::story_of(R"toml(
[[verbs.go.roles]]
choose = "weighted"
options = [{ verb = "b", inclination = 1 }, { verb = "a", inclination = 1e-12 }, { verb = "c", inclination = 3 }]
)toml" + story::abc));
}

TEST(Rare, CopiesOfOneDrawStayOneDraw) {
  // The keenest's options are weighed twice, with the same draws.
  const story::Story story = story::story_of(R"toml(
[actors.joe]
[actors.fred]
[[verbs.go.roles]]
who = "self == joe"
pick = "keenest"
options = [{ verb = "a", when = "chance(0.000001)" }, { verb = "b" }]
)toml" + story::abc);
  expect_chance(split(story, question_of(story)), 1e-6);
}

TEST(Rare, AThreadPastItsEventsIsALoopybooby) {
  const auto survival = [](std::uint32_t events, std::string_view goal) {
    const story::Story story =
        days(100, R"t("x = chance(0.75)")t", "x == 0 and t == 10", {.max_events = events});
    return split(story, question_of(story, goal));
  };
  expect_chance(survival(11, "a"), 0.25);
  EXPECT_EQ(survival(10, "a").doubt, Doubt::never_reached);
  const story::Story lasting = days(100, R"t("x = chance(0.75)")t", "x == 1", {.max_events = 10});
  expect_chance(split(lasting, question_of(lasting, "loopybooby")), 0x1p-18);
}

TEST(Rare, GivesNoFigureForWhatIsNeverReached) {
  const story::Story story = days(10, R"t("x += 2 * chance(0.1)")t", "x == 7");
  const Estimate found = split(story, question_of(story));
  EXPECT_EQ(found.doubt, Doubt::never_reached);
  EXPECT_FALSE(found.is_reached);
  EXPECT_EQ(found.chance, 0);
}

TEST(Rare, GivesNoFigureThatRestsOnFewThreads) {
  const story::Story story =
      days(1, R"t("y = roll(1, 18) == 7 and roll(1, 18) == 7 and roll(1, 18) == 7")t", "y == 1");
  Question question = question_of(story);
  question.effort = 0.01;
  const Estimate found = split(story, question);
  EXPECT_EQ(found.doubt, Doubt::few_lines);
  EXPECT_TRUE(found.is_reached);
  std::vector<std::string> measures;
  EXPECT_EQ(judge(found, threads::parse_expectation("a=0", story.outline(), measures)).value().verdict,
            threads::Verdict::fails);
  EXPECT_FALSE(judge(found, threads::parse_expectation("a<1%", story.outline(), measures)));
}

TEST(Rare, ExactOddsMendAFigureThatMissedAWay) {
  const story::Story story = days(
      10, "'x += chance(0.01)', 'y = t == 1 and roll(1, 300) == 150 and roll(1, 300) == 150'", "x == 6 or y");
  const Estimate one_way = {.question = question_of(story), .chance = 2e-10, .interval = {1.9e-10, 2.1e-10}};
  EXPECT_NEAR(checked(one_way, story, {}).chance, 1.0 / 90'000 + 2e-10, 1e-11);
  const Estimate right = {.question = question_of(story), .chance = 1.1e-5, .interval = {1e-5, 1.2e-5}};
  EXPECT_EQ(checked(right, story, {}).chance, right.chance);
  // Exact odds would count threads that are cut short.
  const story::Story brief = days(10, "'x += chance(0.01)'", "x == 6", {.max_events = 8});
  EXPECT_EQ(checked(right, brief, {}).chance, right.chance);
}

TEST(Rare, CountsWhatIsNotRare) {
  const story::Story story = days(1, R"t("x = chance(0.001)")t", "x == 1");
  for (const std::uint64_t threads : {50'000, 1'000'000}) {
    Question question = question_of(story);
    question.effort = 1;
    const Estimate found = estimate(story, question, 1, story.play(1, {0, threads}, {}), {});
    EXPECT_EQ(found.method, Estimate::Method::plain);
    EXPECT_GT(found.lines, 400);
    expect_chance(found, 0.001);
  }
}

TEST(Rare, IsTheSameOnAnyNumberOfCores) {
  const story::Story story = days(10, R"t("x += chance(0.003)")t", "x == 3");
  const Estimate one = split(story, question_of(story), 7, {.jobs = 1}),
                 three = split(story, question_of(story), 7, {.jobs = 3});
  EXPECT_EQ(one.chance, three.chance);
  EXPECT_EQ(one.interval.high, three.interval.high);
  EXPECT_NE(one.chance, split(story, question_of(story), 8).chance);
}

TEST(Rare, StopsWhenCancelled) {
  const story::Story story = days(10, R"t("x += chance(0.003)")t", "x == 3");
  const std::atomic<bool> cancel = true;
  EXPECT_EQ(split(story, question_of(story), 1, {.cancel = &cancel}).doubt, Doubt::interrupted);
}

TEST(Rare, FollowsInkThatDrawsWithoutAChoice) {
  const ink::Story story = ink_of(R"ink(VAR day = 0
VAR keys = 0
- (dawn)
~ day++
~ keys += RANDOM(1, 300) == 1
{keys == 4: -> a}
{day == 15: -> b}
-> dawn)ink");
  expect_chance(split(story, question_of(story)), stats::binomial_at_least(4, 15, 1.0 / 300));
  const Estimate hinted = split(story, question_of(story, "a", "keys * 2"));
  expect_chance(hinted, stats::binomial_at_least(4, 15, 1.0 / 300));
  EXPECT_THAT(hinted.guides, Contains("keys * 2"));
}

TEST(Rare, FollowsInkChoicesAndLists) {
  expect_exact_chance(ink_of(R"ink(LIST found = p, q, r, s, t, u
VAR turn = 0
- (top)
~ turn++
{found ? (p, q, r, s, t, u): -> a}
{turn > 7: -> b}
+ [search]
  ~ found += LIST_RANDOM(LIST_ALL(found))
+ [sleep]
+ [sing]
- -> top)ink"));
}

// It always takes the first option.
struct FirstOption final : threads::Strategy, threads::Chooser {
  std::unique_ptr<threads::Chooser> chooser() const override { return std::make_unique<FirstOption>(); }
  std::size_t choose(const threads::Sight& /*sight*/) override { return 0; }
};

struct FirstChoice final : ink::Guide {
  std::unique_ptr<Guide> copy() const override { return std::make_unique<FirstChoice>(); }
  void begin(std::uint64_t /*thread*/) override {}
  void hear(const ink::Question& /*question*/, std::uint32_t /*answer*/) override {}
  std::uint32_t choose(std::uint32_t /*count*/, float /*luck*/) override { return 0; }
};

TEST(Rare, ThePlayerMakesTheChoices) {
  const story::Story world = story::story_of(R"toml(
[[verbs.go.roles]]
player = true
choose = "uniform"
options = [{ verb = "dare" }, { verb = "b" }, { verb = "c" }]
[[verbs.dare.roles]]
options = [{ verb = "a", when = "chance(0.000001)" }, { verb = "b" }]
)toml" + story::abc);
  expect_chance(split(world, question_of(world)), 1e-6 / 3);
  expect_chance(split(*world.with_strategy(std::make_shared<FirstOption>()), question_of(world)), 1e-6);

  const ink::Story script = ink_of("+ [dare]\n {RANDOM(1, 1000000) == 1: -> a}\n+ [wait]\n+ [run]\n- -> b");
  expect_chance(split(script, question_of(script)), 1e-6 / 3);
  expect_chance(split(script.with_guide([] { return std::make_unique<FirstChoice>(); }),
                      question_of(script, "a", "TURNS()")),
                1e-6);
}

TEST(Rare, AnyStoryCanBeWalkedByItsThreads) {
  const story::Story story = days(3, R"t("x += 2")t", "x == 4");
  const threads::Terrain terrain = story.Playable::terrain(1, question_of(story).goal, "");
  const auto first = terrain.starter()(0);
  first->step(0);
  const auto second = first->copy(1);
  std::vector<float> clues(terrain.clues.size());
  second->read(clues);
  EXPECT_EQ(clues, std::vector<float>({1, 2, 0, 0}));
  second->step(0);
  second->step(0);
  EXPECT_TRUE(question_of(story).goal.is_about(second->outcome.value()));
  EXPECT_FALSE(first->outcome);
}

TEST(Rare, RefusesAProgressThatDraws) {
  const story::Story story = days(3, R"t("x += 2")t", "x == 4");
  EXPECT_THAT([&] { split(story, question_of(story, "a", "x + roll(1, 6)")); },
              ::testing::ThrowsMessage<Error>(HasSubstr("draws a random number")));
}

}  // namespace
}  // namespace oddsmith::rare
