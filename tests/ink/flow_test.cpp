// Weave, threads, tunnels, functions and counts, as ink's C# engine has them.
#include <gtest/gtest.h>

#include "tests/ink/reading.h"

namespace oddsmith::ink {
namespace {

TEST(InkFlow, SplitsAChoiceAtItsBrackets) {
  EXPECT_EQ(read(R"ink(
* Hi[.], you.
- Done
)ink",
                 {1}),
            "[Hi.]\nHi, you.\nDone\n");
}

TEST(InkFlow, GathersANestedWeave) {
  EXPECT_EQ(read(R"ink(
* [a]
  * * [b] B
  * * (c) [c] C
  - - inner
* [d]
- outer {c}
)ink",
                 {1, 2}),
            "[a|d]\n[b|c]\nC\ninner\nouter 1\n");
}

TEST(InkFlow, UsesUpChoicesAndThenFallsBack) {
  EXPECT_EQ(read(R"ink(
- (top)
* [a] -> top
* {top > 1} [b] -> top
* -> out
== out
Out {TURNS()}
-> END
)ink",
                 {1, 1}),
            "[a]\n[b]\nOut 2\n");
}

TEST(InkFlow, KeepsStickyChoices) {
  EXPECT_EQ(read(R"ink(
- (top)
+ [a] -> top
* [b] -> top
+ [{CHOICE_COUNT()}] -> END
)ink",
                 {2, 1}),
            "[a|b|2]\n[a|1]\n[a|1]\n");
}

TEST(InkFlow, GathersTheChoicesOfThreadsWithTheirOwnTemps) {
  EXPECT_EQ(read(R"ink(
-> hub
== hub
~ temp t = 1
<- side(t)
~ t = 2
<- side(t)
* [own] -> END
== side(x)
S{x}
+ [s{x}] got {x}
-> END
)ink",
                 {1}),
            "S1\nS2\n[s1|s2|own]\ngot 1\n");
}

TEST(InkFlow, ReturnsFromTunnelsOrGoesOnward) {
  EXPECT_EQ(read(R"ink(
-> a -> b ->
never
== a
A
* [x]
- ->->
== b
B
->-> c(4)
== c(n)
C{n}
-> END
)ink",
                 {1}),
            "A\n[x]\nB\nC4\n");
}

TEST(InkFlow, PassesByReferenceAndRecurs) {
  EXPECT_EQ(read(R"ink(
VAR g = 1
~ temp t = 5
~ swap(g, t)
{g} {t} {fact(5)}
== function swap(ref a, ref b)
~ temp c = a
~ a = b
~ b = c
== function fact(n)
{n < 2:
~ return 1
}
~ return n * fact(n - 1)
)ink"),
            "5 1 120\n");
}

// Here ink-proof is the reference: the C# engine overflows its stack.
TEST(InkFlow, LetsARefParameterShareItsArgumentsName) {
  EXPECT_EQ(read("~ temp n = 0\n-> k(n)\n== k(ref n)\n~ n++\nGot {n}\n-> END"), "Got 1\n");
}

TEST(InkFlow, KeepsDivertsAsValues) {
  EXPECT_EQ(read(R"ink(
VAR to = -> a
{to == -> a} {to == -> b}
-> to
== a
-> via(-> b)
== via(-> on)
-> on
== b
B {READ_COUNT(to)}
-> END
)ink"),
            "true false\nB 1\n");
}

TEST(InkFlow, CountsVisitsAndTurns) {
  EXPECT_EQ(read(R"ink(
-> k
== k
= s
{k} {s} {TURNS_SINCE(-> k)} {TURNS_SINCE(-> far)}
+ [in] -> s
+ [out] -> far
== far
-> k
)ink",
                 {1, 2}),
            "1 1 0 -1\n[in|out]\n1 1 1 -1\n[in|out]\n2 2 0 0\n[in|out]\n");
}

TEST(InkFlow, CallsAnExternalsFallbackOrGuessesZero) {
  EXPECT_EQ(read(R"ink(
EXTERNAL f(x)
EXTERNAL g()
{f(2)} {g()}
== function f(x)
~ return x + 1
)ink"),
            "3 0\n");
}

}  // namespace
}  // namespace oddsmith::ink
