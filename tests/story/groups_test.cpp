// Definitions, formulas and effects over all actors, and variables that hold names.
#include <fmt/format.h>

#include "tests/story/every_engine.h"

namespace oddsmith::story {
namespace {

const std::string village = R"toml(
bags.deck = [1, 2, 3]
[variables]
n = { type = "integer", range = [0, 100], start = 0 }
hp = { per = "actor", type = "integer", range = [0, 20], start = 0 }
debt = { per = "pair", type = "integer", range = [0, 9], start = 0 }
share = { per = "actor", range = [0, 1], start = 0.3 }
victim = { type = "actor" }
friend = { per = "actor", type = "actor", start = "ada" }
mood = { values = ["calm", "tense", "at war"], start = "calm" }
sea = { values = ["rough", "calm"] }
[define]
total = "sum(x: hp[x])"
d6 = "roll(1, 6)"
"twice(a)" = "a + a"
"beats(a, b)" = "hp[a] > hp[b]"
"wins(x)" = "sum(y: beats(x, y))"
[actors]
ada = { hp = 2, friend = "cy", tags = ["old"] }
bo = { hp = 5 }
cy = { hp = 5 }
)toml";

void expect_in_village(double chance, const std::string& condition, const std::string& effects = "") {
  const std::string world = village +
                            fmt::format(R"([verbs.go]
effects = [{}]
roles = [{{ options = [{{ verb = 'a', when = "{}" }}, {{ verb = 'b' }}] }}])",
                                        effects, condition) +
                            abc;
  expect_odds(world, chance == 1 ? Shares{{"a", 1}} : Shares{{"a", chance}, {"b", 1 - chance}});
}

TEST(Groups, GoOverAllActors) {
  expect_in_village(1, "total == 12 and min(x: hp[x]) == 2 and max(x: hp[x]) == 5");
  expect_in_village(
      1, "any(x: is(x, old)) and not all(x: is(x, old)) and all(x: hp[x]) and not any(x: hp[x] > 5)");
  expect_in_village(1, "best(x: hp[x]) == bo and best(x: -hp[x]) == ada and hp[best(x: x != ada)] == 5");
  expect_in_village(1, "sum(x: sum(y: beats(x, y))) == 2 and wins(cy) == 1 and wins(ada) == 0");
}

TEST(Groups, BestTiesAsOnPaperAndPassesOverNaN) {
  expect_in_village(1, "best(x: if(x == ada, share[x], 0.1 + 0.1 * hp[ada])) == ada");
  expect_in_village(1, "best(x: if(x == bo, share[x], 0.1 + 0.1 * hp[ada])) == ada");
  expect_in_village(1, "best(x: sqrt(hp[x] - 3)) == bo");
}

TEST(Groups, EachActorHasADrawOfItsOwn) {
  expect_in_village(1.0 / 8, "all(x: chance(0.5))");
  expect_in_village(3.0 / 8, "total == 2", "'for x: hp[x] = chance(0.5)'");
  expect_in_village(3.0 / 8, "n == 1", "'for x if chance(0.5): n += 1'");
  // Of three coins, the second is the first to be highest in two ways of eight.
  expect_in_village(2.0 / 8, "hp[bo] == 6 and total == 13", "'hp[best(x: chance(0.5))] += 1'");
}

TEST(Groups, AnEffectRunsInTheOrderOfTheCastAndOnlyWhereItsConditionHolds) {
  expect_in_village(1, "hp[ada] == 12 and hp[bo] == 20 and hp[cy] == 5",
                    "'for x if total < 30: hp[x] = total'");
  expect_in_village(1, "debt[bo, ada] == 1 and sum(x: sum(y: debt[x, y])) == 2",
                    "'for x: for y if beats(x, y): debt[x, y] += 1'");
  // Only two tokens are dealt, so the third is left.
  expect_in_village(1, "n + hp[bo] + hp[cy] == 6",
                    "'for x if x != ada: hp[x] = draw(deck)', 'n = draw(deck)'");
}

TEST(Definitions, EachUseDrawsAgainButAnArgumentIsDrawnOnce) {
  expect_in_village(1.0 / 6, "d6 == d6");
  expect_in_village(1.0 / 6, "twice(d6) == 12");
  expect_in_village(1.0 / 36, "twice(d6) + twice(d6) == 24");
}

TEST(NamedValues, StandForActorsAndForTheirLists) {
  expect_in_village(2.0 / 3, "hp[victim] == 5");
  expect_in_village(1.0 / 3, "friend[victim] == cy and is(friend[friend[victim]], old)");
  expect_in_village(1.0 / 3, "count(go, victim, any)");
  expect_in_village(1, "hp[object] == 0", "'victim = object', 'hp[victim] = 0'");
  expect_in_village(0.5, "mood == calm and calm == sea");
  expect_in_village(0.5, "mood == 'at war'", R"x("mood = if(sea == calm, calm, 'at war')")x");
  expect_in_village(1, "mood == tense and mood > calm", "'mood += 1'");
}

TEST(NamedValues, CanFillARoleAndBeAnObject) {
  expect_odds(village + R"toml([verbs.go]
roles = [{ who = "victim", options = [{ verb = "then", object = "friend[self]" }] }]
[verbs.then]
roles = [{ options = [{ verb = "a", when = "subject == ada and object == cy" }, { verb = "b", when = "object == ada" }] }]
)toml" + abc,
              {{"a", 1.0 / 3}, {"b", 2.0 / 3}});
}

TEST(NamedValues, AnObjectIsReadAfterTheOptionsEffects) {
  expect_odds(village + R"toml([verbs.go]
choices = [{ verb = "then", effects = ["victim = cy"], object = "victim" }]
[verbs.then]
choices = [{ verb = "a", when = "object == cy" }]
)toml" + abc,
              {{"a", 1}});
}

TEST(NewWords, AreStillFreeAsNames) {
  expect_odds(R"toml(
constants = { sum = 2, define = 1 }
actors = { all = { text = 3 }, player = { text = 3 } }
[variables]
for = { type = "integer", range = [0, 9], start = 1 }
best = { per = "actor", type = "integer", range = [0, 9], start = "sum" }
text = { per = "actor", range = [0, 9], start = 0 }
min = { range = [0, 9], start = 4 }
[verbs.go]
effects = ["for += sum", "best[all] = for + define"]
roles = [{ name = "player", options = [{ verb = "director" }] }]
[verbs.director]
roles = [{ options = [{ verb = "a", when = "min(min, best[all]) == 4 and text[player] == for and count(director)" }] }]
)toml" + abc,
              {{"a", 1}});
}

}  // namespace
}  // namespace oddsmith::story
