// Stories that go wrong in play.
#include <gmock/gmock.h>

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

TEST(InkFaults, ChoicesCannotPileUpWithoutEnd) {
  EXPECT_THAT(
      expect_stop("-> k\n== k\n<- one\n-> k\n== one\n+ [a] -> END", "threadkiller:one", max_steps_limit),
      HasSubstr("choices at once"));
}

}  // namespace
}  // namespace oddsmith::ink
