#include "oddsmith/threads/diagnosis.h"

#include <rapidcheck.h>

#include "oddsmith/threads/repetition.h"
#include "tests/story/worlds.h"

namespace oddsmith::story {
namespace {

threads::Loop loop_in(const std::string& effects, const std::string& leave_when) {
  const Story story = story_of(
      "[variables]\nx = { range = [0, inf], start = 0 }\n[actors.ann]\n[actors.bob]\n[verbs.go]\neffects = "
      "[" +
          effects + "]\n[[verbs.go.roles]]\noptions = [{ verb = 'a', when = '" + leave_when +
          "' }, { verb = 'go' }]" + abc,
      {.max_events = 100});
  return diagnose(story, 1, threadtest(story, 1, {0, 50})).loops.at(0);
}

TEST(Loops, AreProvenOnlyWhenAllThatIsReadRepeats) {
  const threads::Loop plain = loop_in("'x = min(x + 1, 7)'", "x > 8 or happened(b)");
  EXPECT_EQ(plain.verdict, threads::Loop::Verdict::proven);
  EXPECT_EQ(plain.at_event, 8U);
  ASSERT_EQ(plain.cycle.size(), 2U);
  EXPECT_EQ(plain.cycle[0].subject, plain.cycle[1].object);

  EXPECT_EQ(loop_in("'x = min(x + 1, 500)'", "x > 501").verdict, threads::Loop::Verdict::proven);
  EXPECT_EQ(loop_in("", "chance(0.001)").verdict, threads::Loop::Verdict::by_chance);
  for (const char* slow : {"x > 1e6", "events > 1e6", "count(go) > 1e6"}) {
    EXPECT_EQ(loop_in("'x += 1'", slow).verdict, threads::Loop::Verdict::still_changing) << slow;
  }
  EXPECT_EQ(loop_in("", "count(go, self, any) > 1e6").verdict, threads::Loop::Verdict::still_changing);
}

TEST(Loops, OneThatOnlyNeedsMoreEventsSaysSo) {
  const threads::Loop loop = loop_in("'x += 1'", "x == 250");
  EXPECT_EQ(loop.verdict, threads::Loop::Verdict::ends);
  EXPECT_EQ(loop.at_event, 251U);
}

TEST(Repetition, FindsTheSamePeriodAsTryingEachInTurn) {
  setenv("RC_PARAMS", "seed=1", 0);
  EXPECT_TRUE(rc::check([](const std::vector<bool>& unit, const std::vector<bool>& noise) {
    std::vector<int> items(noise.begin(), noise.end());
    for (int i = *rc::gen::inRange(0, 4); i > 0; --i) items.insert(items.end(), unit.begin(), unit.end());
    const auto at_least = *rc::gen::inRange<std::size_t>(0, 12);
    std::optional<std::size_t> expected;
    for (std::size_t period = items.size() / 2; period > 0; --period) {
      const auto span = static_cast<std::ptrdiff_t>(std::max(2 * period, std::min(at_least, items.size())));
      if (std::equal(items.end() - span + static_cast<std::ptrdiff_t>(period), items.end(),
                     items.end() - span))
        expected = period;
    }
    RC_ASSERT(threads::final_period(items, at_least).value_or(0) == expected.value_or(0));
  }));
}

}  // namespace
}  // namespace oddsmith::story
