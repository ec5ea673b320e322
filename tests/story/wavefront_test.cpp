#include <gmock/gmock.h>

#include <fmt/format.h>

#include <random>

#include "oddsmith/io/world_file.h"
#include "oddsmith/story/scalar/tallies.h"
#include "oddsmith/story/threadtest.h"
#include "oddsmith/story/vector/compiled_stories.h"
#include "tests/story/generated_world.h"
#include "tests/support/each_target.h"

namespace oddsmith::story {
namespace {

// Verbs of one shape, each with its own variables, numbers and ways on. Some are closed at times, and some
// fault.
World wide_world(unsigned verbs, unsigned variables) {
  std::mt19937 random(verbs);
  const auto below = [&](unsigned count) { return random() % count; };
  std::string text = "[variables]\n";
  for (unsigned i = 0; i < variables; ++i) text += fmt::format("x{} = {{ start = 0 }}\n", i);
  for (unsigned verb = 0; verb < verbs; ++verb) {
    const std::array x = {below(variables), below(variables), below(variables), below(variables)};
    const std::array next = {below(verbs), below(verbs)};
    text += fmt::format(R"toml([verbs.v{}]
effects = ["x{} += 0.{}"]
roles = [{{ choose = "weighted", options = [{{ verb = "v{}", inclination = "1.5 + x{}" }},
  {{ name = "other", verb = "v{}", when = "x{} < 0.5", inclination = "sqrt(0.4 - x{})" }}, {{ verb = "curtain", inclination = 0.3 }}] }}]
)toml",
                        verb, x[0], 1 + verb % 3, next[0], x[1], next[1], x[2], x[3]);
  }
  return io::parse_world(text + "[verbs.curtain]\nending = true\n[contexts.opening]\nverb = 'v0'\n", "wide");
}

// Nearly every thread stays for one more pull, and they leave over a long time.
constexpr const char* long_tail = R"toml(
constants = { rate = 0.03, dice = 2 }
variables = { pulls = { type = "integer", range = [-5, 2000], start = -5 }, luck = { range = [0, 9], start = "rate" } }
[verbs.pull]
scene = true
effects = ["pulls += roll(dice, 3)", "luck += rate"]
roles = [{ options = [{ verb = "prize", when = "chance(rate)" }, { verb = "pull", when = "luck != 0.3" }] }]
[verbs.prize]
scene = { when = "pulls > 50", desirability = "uniform(-1, 1)" }
ending = true
)toml";

void expect_the_scalar_tally(const Story& story, parallel::Range threads) {
  const ThreadTally expected = scalar::threadtest(story, 3, threads);
  test::on_each_target([&] { EXPECT_TRUE(threadtest(story, 3, threads, {.jobs = 1}) == expected); });
}

TEST(Wavefront, VerbsOfOneShapeShareAQueueAndKeepTheirOwnCounts) {
  for (const unsigned variables : {4, 20}) {
    const Story story(wide_world(1500, variables), {.measures = {"x1"}, .max_events = 36});
    EXPECT_LT(vector::CompiledStory(story, {}).stages.size(), 100);
    expect_the_scalar_tally(story, {0, 20'000});
  }
}

TEST(Wavefront, RefillsItsLanesWithoutChangingAThread) {
  const Story story(io::parse_world(long_tail, "tail"), {.measures = {"pulls", "luck"}, .max_events = 120});
  expect_the_scalar_tally(story, {(1ULL << 32) - 5000, (1ULL << 32) + 7001});
}

TEST(Wavefront, CarriesSmallVariablesAndNeedsNoRowForThem) {
  const vector::Layout layout(Story(io::parse_world(long_tail, "tail"), {}));
  EXPECT_EQ(layout.row_size, 0);
  EXPECT_EQ(layout.words.size(), 2);
}

TEST(Wavefront, AnInterruptedRunHoldsOnlyWholeThreads) {
  const Story story(io::parse_world(long_tail, "tail"), {});
  std::atomic<bool> cancel = false;
  constexpr std::uint64_t before_cancel = 2'000'000;
  const parallel::Control control = {
      1, &cancel, [&](std::uint64_t claimed, std::uint64_t) { cancel = claimed > before_cancel; }};
  const ThreadTally partial = threadtest(story, 1, {0, 1ULL << 40}, control);
  EXPECT_GT(partial.threads, before_cancel / 2);
  EXPECT_TRUE(partial == threadtest(story, 1, {0, partial.threads}));
}

TEST(Wavefront, AnInterruptedRunKeepsItsThreadsThoughTheContextIsWhatTakesTheTime) {
  const Story story(
      io::parse_world("verbs.end.ending = true\ncontexts.rare = { verb = 'end', require = 'chance(0.001)' }",
                      "rare"),
      {});
  std::atomic<bool> cancel = false;
  const parallel::Control control = {
      1, &cancel, [&](std::uint64_t claimed, std::uint64_t) { cancel = claimed > 100'000; }};
  EXPECT_GT(threadtest(story, 1, {0, 1ULL << 40}, control).threads, 0);
}

const Story& as_story(const threads::Playable& playable) { return dynamic_cast<const Story&>(playable); }

TEST(Dials, ASweepCompilesOnce) {
  const Story tail(io::parse_world(long_tail, "tail"), {});
  const auto compiled_at = [&](double dice) {
    const auto changed = tail.with_constants({{"dice", dice}});
    return as_story(*changed).compiled.stories->of(as_story(*changed));
  };
  for (const double dice : {6, 9, 16}) EXPECT_EQ(compiled_at(dice), compiled_at(5));
  EXPECT_NE(compiled_at(17), compiled_at(5));
}

TEST(Dials, ALongRunGetsProgramsForItsOwnConstants) {
  const auto changed = Story(io::parse_world(long_tail, "tail"), {}).with_constants({{"dice", 5}});
  const Story& story = as_story(*changed);
  EXPECT_EQ(story.compiled.stories->to_play(story, 1000), story.compiled.stories->of(story));
  EXPECT_LT(story.compiled.stories->to_play(story, 10'000'000)->size(),
            story.compiled.stories->of(story)->size());
}

TEST(Dials, ACopyThatIsEditedIsCompiledAnew) {
  const Story story(io::parse_world(long_tail, "tail"), {});
  const ThreadTally before = story.play(1, {0, 100}, {});
  Story edited = story;
  edited.world.verbs[0].effects.pop_back();
  EXPECT_TRUE(edited.play(1, {0, 100}, {}) == scalar::threadtest(edited, 1, {0, 100}));
  EXPECT_FALSE(edited.play(1, {0, 100}, {}) == before);
}

void expect_the_same_at_each_value(const Story& story, const std::string& constant,
                                   const std::vector<double>& values) {
  for (const double value : values) {
    SCOPED_TRACE(value);
    const auto changed = story.with_constants({{constant, value}});
    EXPECT_TRUE(changed->play(2, {0, 60}, {}) == scalar::threadtest(as_story(*changed), 2, {0, 60}));
  }
}

TEST(Dials, GiveWhatTheScalarPlayerDoesAtEachValue) {
  const std::vector<double> values = {0,   1,    0.1, 0.3,  0.15, 1.0 / 3, 2,        3,
                                      2.5, -0.0, -1,  -0.7, -3,   1e-9,    16777217, 3e38};
  const Story tail(io::parse_world(long_tail, "tail"),
                   {.measures = {"pulls * rate", "luck"}, .max_events = 50});
  for (const char* constant : {"rate", "dice"}) expect_the_same_at_each_value(tail, constant, values);
  for (std::uint64_t seed = 0; seed < test::world_count(30) && !HasFailure(); ++seed) {
    const std::string text = test::generated_world(seed);
    SCOPED_TRACE(text);
    expect_the_same_at_each_value({io::parse_world(text, "generated"),
                                   {.given = {"w1 += k"}, .measures = {"w0 + k"}, .max_events = 12}},
                                  "k", values);
  }
}

}  // namespace

}  // namespace oddsmith::story
