// What a strategy is shown of an ink story, and that both players obey it alike.
#include <gmock/gmock.h>

#include <bit>

#include "oddsmith/ink/findings.h"
#include "oddsmith/players/learned/rule.h"
#include "oddsmith/players/learning.h"
#include "oddsmith/random/splitmix64.h"
#include "oddsmith/threads/claims.h"
#include "tests/ink/generated_story.h"
#include "tests/ink/plain_tally.h"
#include "tests/ink/reading.h"

namespace oddsmith::ink {
namespace {

using testing::ElementsAre;
using testing::Pair;

template <class Choose>
Story played_by(const Story& story, Choose choose) {
  return dynamic_cast<const Story&>(
      *story.with_strategy(std::make_shared<players::learned::Rule<Choose>>(choose)));
}

// Any difference in what it is shown is likely to change its choice.
std::size_t by_whim(const threads::Sight& sight) {
  std::uint64_t hash = sight.luck < 0.5F ? 1 : 2;
  for (const float value : sight.values) hash = SplitMix64(hash + std::bit_cast<std::uint32_t>(value))();
  for (const threads::Prospect& prospect : sight.prospects) {
    hash = SplitMix64(hash + prospect.point + prospect.option)();
    for (const float value : prospect.values) hash = SplitMix64(hash + std::bit_cast<std::uint32_t>(value))();
  }
  return hash % sight.prospects.size();
}

struct Glimpse {
  std::uint32_t point = 0;
  std::map<std::string, float> values = {};  // that are not 0

  bool operator==(const Glimpse&) const = default;
};

// The prospects of a thread's first choice.
std::vector<Glimpse> first_prospects(const Story& story, std::uint64_t thread = 0) {
  const std::vector<threads::Sense> senses = story.senses();
  std::vector<Glimpse> seen;
  const auto note = [&](const threads::Sight& sight) -> std::size_t {
    for (const threads::Prospect& prospect :
         sight.prospects.first(seen.empty() ? sight.prospects.size() : 0)) {
      Glimpse& glimpse = seen.emplace_back(Glimpse{prospect.point});
      for (std::size_t sense = 0; sense < senses.size(); ++sense) {
        if (prospect.values[sense] != 0) glimpse.values[senses[sense].name] = prospect.values[sense];
      }
    }
    return 0;
  };
  played_by(story, note).play(1, {thread, thread + 1}, {.jobs = 1});
  return seen;
}

TEST(InkStrategy, IsObeyedAlikeByBothPlayers) {
  std::uint64_t choices = 0, differing = 0;
  for (std::uint32_t seed = 0; seed < 60; ++seed) {
    SCOPED_TRACE(seed);
    const GeneratedStory made = generated_story(seed, seed % 4 == 0 ? StorySize::small : StorySize::large);
    const Story written = story_of(made.source)
                              .with_setup({.measures = made.measures,
                                           .max_choices = 25,
                                           .max_steps = 300,
                                           .is_shipped = seed % 3 == 0});
    const Story story = played_by(written, by_whim);
    threads::ThreadTally fast = story.play(seed, {9, 20}, {.jobs = 2});
    fast.merge(story.play(seed, {0, 9}, {.jobs = 1}));
    ASSERT_TRUE(fast == plain_tally(story, seed, {0, 20}));
    for (const std::uint64_t count : fast.chosen) choices += count;
    differing += fast.chosen != written.play(seed, {0, 20}, {.jobs = 1}).chosen ? 1 : 0;
  }
  EXPECT_GT(choices, 2000U);
  EXPECT_GT(differing, 18U);
}

TEST(InkStrategy, SeesWhatAChoiceDoesThatWillBeRead) {
  const std::vector<Glimpse> seen = first_prospects(story_of(R"(
LIST bag = lamp, rope
VAR gold = 5
VAR unread = 0
* [buy]
  ~ gold -= 2
  ~ bag += rope
* [nod]
  ~ unread = 1
* [bow]
- 
* {gold > 4} [pay] -> END
* {bag ? rope} [climb] -> END
* [leave] -> END
)"));
  ASSERT_EQ(seen.size(), 3U);
  EXPECT_EQ(seen[1], seen[2]);
  EXPECT_EQ(seen[0].point, seen[1].point);

  const std::vector<Glimpse> before_draw = first_prospects(story_of(R"(
LIST bag = lamp, rope
VAR gold = 5
* [buy]
  ~ gold -= 2
  ~ bag += rope
* [wait]
- {RANDOM(1, 6) > gold or bag ? rope: -> fall}
-> END
== fall
-> END
)"));
  EXPECT_THAT(before_draw.at(0).values, testing::IsSupersetOf({Pair("gold", 3), Pair("bag ? rope", 1)}));
  EXPECT_THAT(before_draw.at(1).values, testing::Contains(Pair("gold", 5)));
}

TEST(InkStrategy, GoesOnAtOtherConstants) {
  const Story story = played_by(story_of(R"(VAR open = 0
* [Leave] -> END
* [Knock]
  {open: -> inside}
  -> END
== inside
-> END
)"),
                                [](const threads::Sight& /*sight*/) -> std::size_t { return 1; });
  const threads::ThreadTally tally = story.with_constants({{"open", 1, "1"}})->play(1, {0, 50}, {.jobs = 1});
  EXPECT_THAT(outcome_counts(story, tally), ElementsAre(Pair("ending:inside", 50)));
}

TEST(InkStrategy, NeverSeesADraw) {
  for (const bool is_shipped : {false, true}) {
    const Story story = story_of(R"(
VAR die = 0
~ die = RANDOM(1, 2) * 0
* [odd]
  ~ die = RANDOM(1, 6)
* [even]
  ~ die = RANDOM(1, 6) + 1
- {die % 2 == 1: -> win}
-> END
== win
-> END
)")
                            .with_setup({.is_shipped = is_shipped});
    for (std::uint64_t thread = 1; thread < 10; ++thread)
      EXPECT_EQ(first_prospects(story, thread), first_prospects(story));
  }
}

TEST(InkStrategy, KeepsItsStringsWhileTheHeapIsCollected) {
  const Story story = story_of(R"(
VAR word = "a"
VAR litter = ""
VAR turn = 0
- (top)
~ turn++
~ word = "w{RANDOM(1, 1000)}"
+ {turn < 30} [litter]
  ~ litter = strew(200, word)
+ {turn < 30} [pass]
+ {turn == 30} [stop] -> END
- {word == litter: -> END}
-> top
== function strew(n, text)
{n == 0: 
  ~ return text
}
~ return strew(n - 1, text + "0123456789")
)");
  const Story played = played_by(story, by_whim);
  EXPECT_TRUE(played.play(1, {0, 4}, {.jobs = 1}) == plain_tally(played, 1, {0, 4}));
}

TEST(InkStrategy, IsWhatTheFindingsAreAbout) {
  const Story story = played_by(story_of(R"(
VAR count = 0
~ count = RANDOM(1, 6)
* [a] -> END
* [b] -> END
* [c] -> END
* [spin]
- (round)
~ count++
-> round
)")
                                    .with_setup({.max_steps = 50}),
                                [](const threads::Sight&) -> std::size_t { return 3; });
  const Findings findings = examine(story, 1, story.play(1, {0, 1000}, {}), {});
  ASSERT_EQ(findings.stalls.size(), 1U);
  EXPECT_FALSE(findings.stalls[0].goes_on);
  EXPECT_TRUE(findings.differences.empty());
}

constexpr std::string_view doors = R"(
VAR prize = 0
VAR rooms = 0
- (room)
~ prize = RANDOM(1, 3)
+ [left] -> try(1)
+ [middle] -> try(2)
+ [right] -> try(3)
== try(door)
~ rooms++
{door != prize and RANDOM(1, 10) > 1: -> lost}
{rooms == 6: -> won}
-> room
== lost
-> END
== won
-> END
)";

TEST(InkStrategy, IsLearnedAndFollowedByForks) {
  const Story story = story_of(doors);
  std::vector<std::string> measures;
  const threads::Aim aim = threads::parse_play_style("best:won", story.outline(), measures).aim;
  const auto played = story.with_strategy(players::learn(story, aim, 1, 0.02, {}).value().strategy);
  EXPECT_THAT(outcome_counts(story, played->play(1, {0, 1000}, {})), ElementsAre(Pair("ending:won", 1000)));

  const std::unique_ptr<threads::Thread> thread = played->thread(1);
  thread->begin(0);
  thread->step();
  for (std::uint64_t number = 1; number < 10; ++number) {
    const std::unique_ptr<threads::Thread> fork = thread->fork(number);
    while (fork->turn().next) fork->step();
    EXPECT_EQ(label_of(story, fork->outcome()), "ending:won");
  }
}

}  // namespace
}  // namespace oddsmith::ink
