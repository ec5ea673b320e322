// Best and worst play of ink, against closed forms, and against the threads that those players play.
#include <gmock/gmock.h>

#include <cmath>

#include "oddsmith/players/player.h"
#include "oddsmith/players/solving.h"
#include "oddsmith/threads/claims.h"
#include "tests/ink/generated_story.h"
#include "tests/ink/reading.h"

namespace oddsmith::ink {
namespace {

struct Sitting {
  Sitting(const std::string& source, const std::string& player, Setup setup = {}) {
    const Story plain = story_of(source);
    style = threads::parse_play_style(player, plain.outline(), setup.measures);
    story = std::make_shared<Story>(plain.with_setup(std::move(setup)));
  }

  threads::Solution solved(std::uint64_t max_states = 100'000) const {
    return players::solve(*story, style, max_states, {}).value();
  }

  std::map<std::string, double> odds(const threads::Solution& solution) const {
    std::map<std::string, double> chances;
    for (const threads::Fate& fate : solution.fates)
      chances[label_of(*story, fate.outcome)] = fate.probability;
    return chances;
  }

  // In both players.
  void expect_threads_follow(const threads::Solution& solution) const {
    constexpr double threads = 4000;
    const players::Mastered player = players::master(*story, style.aim, 100'000, {}).value();
    threads::ThreadEnds ends;
    ends.prepare({0, 4000}, story->setup().measures.size());
    const threads::ThreadTally tally = player.story->play_each(1, ends, {.jobs = 1});
    for (std::uint64_t thread = 0; thread < 10; ++thread)
      EXPECT_EQ(story->numbering().number_of(player.story->replay(1, thread).outcome), ends.outcomes[thread]);
    auto chances = odds(solution);
    auto counts = outcome_counts(*story, tally);
    // A thread that was cut short might still have ended anywhere.
    const double undecided = std::max(0.0, counts["loopybooby"] / threads - chances["loopybooby"]);
    for (const auto& [name, chance] : chances) {
      const double error = std::sqrt(std::abs(chance * (1 - chance)) / threads);
      EXPECT_NEAR(counts[name] / threads, chance, 4.5 * error + 2 / threads + undecided) << name;
    }
  }

  threads::PlayStyle style;
  std::shared_ptr<const Story> story;
};

const std::string three_rolls = R"(VAR die = 0
VAR rolls = 0
-> roll
== roll
~ die = RANDOM(1, 6)
~ rolls++
{~You roll|It clatters|It spins} to {die}.
+ {rolls < 3} [Again] -> roll
+ [Look at it] -> look
+ [Keep it] -> keep
= look
+ [Keep it] -> keep
+ [Stare] -> look
== keep
{die >= 5: -> win}
-> END
== win
-> END
)";

TEST(SolvedReaders, RollAgainOnlyWhileThatPays) {
  for (const auto& [player, chance] : {std::pair("best:win", 1 - 8.0 / 27), std::pair("worst:win", 0.0)}) {
    const Sitting sitting(three_rolls, player, {.max_choices = 50});
    const threads::Solution solution = sitting.solved();
    EXPECT_NEAR(sitting.odds(solution)["ending:win"], chance, 1e-12);
    sitting.expect_threads_follow(solution);
  }
  EXPECT_NEAR(Sitting(three_rolls, "best:mean:die").solved().measures[0].values.mean(), 14.0 / 3, 1e-12);
}

TEST(SolvedReaders, AreNotShownTheEnginesSeed) {
  EXPECT_THAT([] { Sitting(three_rolls, "best:win", {.is_shipped = true}).solved(); },
              testing::ThrowsMessage<Error>(testing::HasSubstr("--chance shipped")));
}

TEST(SolvedReaders, AreNotShownASeedThatWasDrawn) {
  EXPECT_THAT([] { Sitting("~ SEED_RANDOM(RANDOM(1, 50))\n" + three_rolls, "best:win").solved(); },
              testing::ThrowsMessage<Error>(testing::HasSubstr("SEED_RANDOM")));
  // With a plain seed every play has the same draws, which a person can learn.
  EXPECT_EQ(Sitting("~ SEED_RANDOM(7)\n" + three_rolls, "best:win").solved().fates.at(0).probability, 1);
}

TEST(SolvedReaders, HaveNoOneAnswerWhereALineIsOfferedTwice) {
  const Sitting sitting(R"(~ temp prize = RANDOM(1, 2)
<- door(1, prize)
<- door(2, prize)
-> DONE
== door(number, prize)
+ [Open {number}]
  {number == prize: -> win}
  -> END
== win
-> END
)",
                        "best:win");
  EXPECT_EQ(sitting.solved().advice.at(0).options.at(0).use, threads::OptionAdvice::Use::sometimes);
}

TEST(SolvedReaders, PlayThreadsWithTheirExactOddsInGeneratedStories) {
  int compared = 0;
  for (std::uint32_t seed = 0; seed < 40; ++seed) {
    SCOPED_TRACE(seed);
    const GeneratedStory made = generated_story(seed, StorySize::small);
    const Sitting sitting(made.source, seed % 2 == 0 ? "best:ending" : "worst:threadkiller@70%",
                          {.max_choices = 60, .max_steps = 500});
    threads::Solution solution;
    try {
      solution = sitting.solved(2000);
    } catch (const Error& error) {
      EXPECT_THAT(error.what(), testing::ContainsRegex("--max-states|tunnels pile up|SEED_RANDOM"));
      continue;
    }
    sitting.expect_threads_follow(solution);
    ++compared;
  }
  EXPECT_GE(compared, 15);
}

}  // namespace
}  // namespace oddsmith::ink
