// Numbers, strings, lists and seeded chance, as ink's C# engine has them.
#include <gtest/gtest.h>

#include "tests/ink/reading.h"

namespace oddsmith::ink {
namespace {

TEST(InkValues, TruncateDivision) {
  EXPECT_EQ(read(R"ink(
{7 / 2} {-7 / 2} {-7 % 3} {7 mod -3} {7 / 2.0}
)ink"),
            "3 -3 -1 1 3.5\n");
}

TEST(InkValues, WrapAtThirtyTwoBits) {
  EXPECT_EQ(read(R"ink(
VAR n = 2147483647
{n + 1} {n * 2}
)ink"),
            "-2147483648 -2\n");
}

TEST(InkValues, PrintFloatsAsCSharpDoes) {
  EXPECT_EQ(read(R"ink(
{1.0} {1 / 3.0} {0.1 + 0.2} {0.00001} {100000.0 * 100000.0}
)ink"),
            "1 0.33333334 0.3 1E-05 1E+10\n");
}

TEST(InkValues, RoundAndConvert) {
  EXPECT_EQ(read(R"ink(
{FLOOR(-1.5)} {CEILING(1.2)} {INT(-1.5)} {POW(2, 5)} {MIN(2, 1.5)} {true + 1} {not 3}
)ink"),
            "-2 2 -1 32 1.5 2 false\n");
}

TEST(InkValues, JoinAndSearchStrings) {
  EXPECT_EQ(read(R"ink(
CONST s = "abc"
{s + 1} {s ? "bc"} {s !? "x"} {"4" == 4}
)ink"),
            "abc1 true true true\n");
}

TEST(InkValues, PrintListsInOrderOfValue) {
  EXPECT_EQ(read(R"ink(
LIST A = x, y, z = 7
LIST B = p = 3, q
{(z, q, x)}; {LIST_MIN((z, p))} {LIST_MAX((z, p))} {LIST_VALUE(q)} {A(2)} {x + 1}
)ink"),
            "x, q, z; p z 4 y y\n");
}

TEST(InkValues, TreatListsAsSets) {
  EXPECT_EQ(read(R"ink(
LIST L = (a), (b), c, d
{L + d}; {L - a}; {L ^ (b, c)}; {LIST_INVERT(L)}; {LIST_RANGE(LIST_ALL(L), 2, 3)}
{L ? (a, b)} {L ? (a, c)} {L ? ()} {L < (c, d)} {LIST_COUNT(L)}
)ink"),
            "a, b, d; b; b; c, d; b, c\ntrue false false true 2\n");
}

TEST(InkValues, KeepTheOriginsOfAnEmptyList) {
  EXPECT_EQ(read(R"ink(
LIST L = a, b
VAR v = (a)
VAR none = ()
~ v = ()
<{v}> <{LIST_ALL(v)}> <{LIST_ALL(none)}> <{LIST_INVERT(L)}>
)ink"),
            "<> <a, b> <> <a, b>\n");
}

TEST(InkValues, AreDrawnAsInCSharpOnceSeeded) {
  EXPECT_EQ(read(R"ink(
~ SEED_RANDOM(42)
{RANDOM(1, 100)} {RANDOM(1, 100)} {RANDOM(-5, 5)}
)ink"),
            "11 20 -4\n");
  EXPECT_EQ(read(R"ink(
LIST L = a, b, c, d, e
~ SEED_RANDOM(7)
- (top) {LIST_RANDOM((e, a, c, b))}<>
{top < 8: -> top}
)ink"),
            "b b a b b b c a");
  EXPECT_EQ(read(R"ink(
~ SEED_RANDOM(3)
-> k
== k
- (top) {~a|b|c|d}<>
{top < 12: -> top}
-> END
)ink"),
            "a d c b a c b d d a b c");
}

TEST(InkValues, ANumberTooLargeForAnIntegerIsAFloat) {
  EXPECT_EQ(read("{-2147483648 / 3} {3000000000 / 7} {99999999999.0 > 1}"), "-715827882 428571420 true\n");
}

}  // namespace
}  // namespace oddsmith::ink
