#include <fmt/format.h>
#include <gmock/gmock.h>

#include "oddsmith/base/error.h"
#include "tests/story/worlds.h"

namespace oddsmith::story {
namespace {

using testing::HasSubstr;

// Empty if the world is accepted.
std::string refusal_of(std::string_view keys, std::string_view effect, std::string_view when = "true",
                       const Setup& setup = {}) try {
  story_of(fmt::format(R"([constants]
step = 0.1
[bags]
loot = [0, 25]
[variables]
gold = {{ {} }}
mood = {{}}
price = {{ range = [0, 80] }}
[verbs.go]
effects = ["{}"]
roles = [{{ options = [{{ verb = "a", when = "{}" }}] }}]
)",
                       keys, effect, when) +
               abc,
           setup);
  return "";
} catch (const Error& error) {
  return error.what();
}

TEST(UnstatedRanges, AreRefusedWithTheRangeToWrite) {
  EXPECT_THAT(refusal_of("start = 100", "gold -= 10"),
              testing::AllOf(HasSubstr("test.toml:6"), HasSubstr("'gold' has no range"),
                             HasSubstr("range = [-inf, inf]")));
  EXPECT_THAT(refusal_of("start = 0", "gold += 10"),
              testing::AllOf(HasSubstr("gold += 10"), HasSubstr("range = [-inf, inf]")));
  EXPECT_THAT(refusal_of("", "mood = 0", "gold >= 500"),
              testing::EndsWith("you mean, such as range = [0, 500]"));
  EXPECT_THAT(refusal_of("start = -20", "mood = 0"), HasSubstr("range = [-20, 100]"));
  EXPECT_THAT(refusal_of("start = 1", "gold = gold * 2"), HasSubstr("no range"));
}

TEST(UnstatedRanges, ShowInAnyFormula) {
  for (const char* effect : {"gold += 1", "gold -= 1", "gold += chance(0.5)", "gold = roll(1, 6)",
                             "gold = draw(loot)", "gold = price", "gold = events", "gold = normal(0, 5)",
                             "gold += 100 * step", "gold = min(gold + 5, 100)"})
    EXPECT_THAT(refusal_of("start = 0", effect), HasSubstr("'gold' has no range")) << effect;
  for (const char* when :
       {"3 <= gold", "gold == 2", "gold >= price", "gold + mood > 50", "gold - 50 >= 0", "gold < -5"})
    EXPECT_THAT(refusal_of("start = 0", "mood = 0", when), HasSubstr("'gold' has no range")) << when;
  EXPECT_THAT(refusal_of("type = 'integer', start = 0", "gold += 1"), HasSubstr("no range"));
  EXPECT_THAT(refusal_of("", "mood = 0", "true", {.given = {"gold = 100"}}), HasSubstr("--given"));
  EXPECT_THAT(refusal_of("", "gold += step", "true", {.constants = {{"step", 10}}}), HasSubstr("no range"));
  EXPECT_THAT(refusal_of("", "mood = 0", "true", {.measures = {"gold > 50"}}), HasSubstr("--measure"));
}

TEST(UnstatedRanges, StillServeFeelings) {
  for (const char* effect : {"gold += 0.3", "gold -= step", "gold = 1 - gold", "gold = -gold",
                             "gold = gold * 2", "gold = bsum(gold, mood)", "gold += mood",
                             "gold = normal(0, 0.4)", "gold = 0.9 * gold + 0.05", "gold += 0.1 * count(go)",
                             "gold = price / 80", "gold = 1 / mood", "gold = price > 40", "gold = 10 * step"})
    EXPECT_EQ(refusal_of("start = 0", effect), "") << effect;
  for (const char* when :
       {"gold >= 1", "gold + mood > 1.5", "step * gold > 0.3", "100 * gold > price", "gold > mood"})
    EXPECT_EQ(refusal_of("start = 0", "mood = 0", when), "") << when;
  EXPECT_EQ(refusal_of("range = [-1, 1], start = 100", "gold += 10", "gold >= 50"), "");
}

}  // namespace
}  // namespace oddsmith::story
