// Text, glue, tags and sequences, as ink's C# engine has them.
#include <gtest/gtest.h>

#include "tests/ink/reading.h"

namespace oddsmith::ink {
namespace {

TEST(InkText, DropsCommentsAndSpareSpace) {
  EXPECT_EQ(read(R"ink(
  One   two // no

/* nor
this */
TODO: later
A \{brace\} \# here
)ink"),
            "One two\nA {brace} # here\n");
}

TEST(InkText, GluesLines) {
  EXPECT_EQ(read(R"ink(
One <>
two
<>, three
-> on
== on
<> four
-> END
)ink"),
            "One two, three four\n");
  EXPECT_EQ(read(R"ink(
Go -> on
== on
home
-> END
)ink"),
            "Go home\n");
}

TEST(InkText, KeepsTagsWithTheirLine) {
  EXPECT_EQ(read(R"ink(
# above
One # a # b {1 + 1}
Two
)ink"),
            "One\n#above\n#a\n#b 2\nTwo\n");
}

TEST(InkText, ChoosesAmongBranches) {
  EXPECT_EQ(read(R"ink(
VAR n = 2
{n > 1: big|small} {n > 5: huge}
{n:
- 1: one
- 2: two
- else: many
}
{
- n < 0: less
- else: more
}
)ink"),
            "big\ntwo\nmore\n");
}

TEST(InkText, StepsThroughSequences) {
  EXPECT_EQ(read(R"ink(
- (top) {a|b} {&c|d|e} {!f|g}
{top < 4: -> top}
)ink"),
            "a c f\nb d g\nb e\nb c\n");
}

TEST(InkText, TrimsAFunctionsText) {
  EXPECT_EQ(read(R"ink(
({say()})
~ temp s = "{say()}!"
{s} {s == "hi!"}
== function say

  hi

)ink"),
            "(hi)\nhi! true\n");
}

TEST(InkText, RunsAChoicesTextWhenItIsOfferedAndWhenItIsTaken) {
  EXPECT_EQ(read(R"ink(
VAR n = 0
* A{up()}
* B[{up()}]
- {n}
== function up
~ n++
~ return n
)ink",
                 {1}),
            "[A1|B2]\nA3\n3\n");
}

}  // namespace
}  // namespace oddsmith::ink
