// Stories that go wrong in play.
#include <gmock/gmock.h>

#include "oddsmith/threads/diagnosis.h"
#include "tests/ink/plain_tally.h"
#include "tests/ink/reading.h"

namespace oddsmith::ink {
namespace {

using testing::HasSubstr;

// Both players must give the outcome. Returns the plain one's text.
std::string expect_stop(std::string_view source, const std::string& outcome,
                        std::uint32_t max_steps = default_max_steps) {
  const Story story = story_of(source).with_setup({.max_steps = max_steps});
  const threads::ThreadTally tally = story.play(1, {0, 1}, {.jobs = 1});
  EXPECT_THAT(outcome_counts(story, tally), testing::ElementsAre(testing::Pair(outcome, 1U)));
  EXPECT_TRUE(tally == plain_tally(story, 1, {0, 1}));
  return read(story);
}

TEST(InkFaults, HaveInksOwnMessages) {
  EXPECT_THAT(expect_stop("-> k\n== k\nHi", "threadkiller:k"), HasSubstr("ran out of content"));
  EXPECT_THAT(expect_stop("-> k\n== k\n->->", "threadkiller:k"), HasSubstr("->->"));
  EXPECT_THAT(expect_stop("VAR n = 0\n{1 / n}", "threadkiller:(top)"), HasSubstr("zero"));
  EXPECT_THAT(expect_stop("{RANDOM(3, 1)}", "threadkiller:(top)"), HasSubstr("RANDOM"));
}

TEST(InkFaults, ALoopWithNoChoiceIsALoopybooby) {
  EXPECT_EQ(expect_stop("-> k\n== k\n-> k", "loopybooby"), "stalled");
}

TEST(InkFaults, RecursionRunsOutOfStepsOrOfDepth) {
  constexpr std::string_view endless = "{f(1)}\n== function f(n)\n~ return f(n + 1)";
  EXPECT_EQ(expect_stop(endless, "loopybooby"), "stalled");
  EXPECT_THAT(expect_stop(endless, "threadkiller:f", max_steps_limit),
              HasSubstr("calls and tunnels within one another"));
  EXPECT_EQ(expect_stop("{f(5000)}\n== function f(n)\n{n == 0:\n~ return 0\n}\n~ return 1 + f(n - 1)",
                        "ending:(top)"),
            "5000\n");
}

TEST(InkFaults, AStringCannotGrowWithoutEnd) {
  EXPECT_THAT(expect_stop("VAR s = \"ab\"\n-> k\n== k\n~ s = s + s\n-> k", "threadkiller:k"),
              HasSubstr("a string has grown past the limit"));
}

TEST(InkFaults, ValuesCannotPileUpWithoutEnd) {
  EXPECT_THAT(expect_stop("VAR d = -> k\n-> k\n== k\n-> d(1, 2, 3)", "threadkiller:k", max_steps_limit),
              HasSubstr("waiting to be used"));
}

TEST(InkFaults, TunnelsThatAreNeverLeftCostNoSteps) {
  // Most turns leave a frame or two, and the temp that they change is in the first.
  const Story story = story_of(R"(~ temp coins = 0
-> inn(coins) ->
== inn(ref purse)
<- tip(purse)
+ [Stay] -> room(purse) ->
+ {purse % 7 == 6} [Leave] ->->
- -> inn(purse)
== tip(ref tips)
+ [Tip]
  ~ tips += 2
  -> inn(tips) ->
~ tips++
- -> DONE
== room(ref savings)
~ savings++
-> inn(savings) ->
->->)")
                          .with_setup({.max_choices = 2'000, .max_steps = 200});
  const threads::ThreadTally tally = story.play(1, {0, 6}, {.jobs = 1});
  EXPECT_TRUE(tally.script.stalls.empty());
  EXPECT_TRUE(tally == plain_tally(story, 1, {0, 6}));
}

TEST(InkFaults, AGrowingStringIsNotProvenToRepeat) {
  const Story story = story_of("VAR s = \"\"\n- (top)\n~ s += \"abcdefghijklmnopqrstuvwxyz\"\n+ [On] -> top");
  const threads::Diagnosis diagnosis =
      threads::diagnose(story.with_setup({.max_choices = 1'500}), 1, story.play(1, {0, 1}, {.jobs = 1}));
  EXPECT_NE(diagnosis.loops.at(0).verdict, threads::Loop::Verdict::proven);
}

TEST(InkFaults, ChoicesCannotPileUpWithoutEnd) {
  EXPECT_THAT(
      expect_stop("-> k\n== k\n<- one\n-> k\n== one\n+ [a] -> END", "threadkiller:one", max_steps_limit),
      HasSubstr("choices at once"));
}

}  // namespace
}  // namespace oddsmith::ink
