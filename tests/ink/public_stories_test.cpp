// Public stories, against what a random player on inkjs counted.
#include <gmock/gmock.h>

#include <cmath>
#include <nlohmann/json.hpp>
#include <set>

#include "oddsmith/os/files.h"
#include "tests/ink/reading.h"
#include "tests/support/program.h"

namespace oddsmith::ink {
namespace {

using Counts = std::map<std::string, std::uint64_t>;

class PublicStory : public testing::Test {
 public:
  void SetUp() override {
    if (!test::shared_data_path("ink/stories/")) GTEST_SKIP() << "no shared data";
  }

  void expect_as_oracle(const std::string& name, const std::string& file, std::uint64_t threads) {
    const std::string folder = *test::shared_data_path("ink/stories/") + name + "/";
    const auto oracle = nlohmann::json::parse(os::read_file(folder + "oracle.json", 1 << 20));
    story = story_at(folder + file).with_setup({.max_choices = oracle["max_choices"]});
    tally = story->play(1, {0, threads}, {.jobs = 1});

    Counts outcomes, knots;
    for (const nlohmann::json& outcome : oracle["outcomes"]) {
      const std::string kind = outcome["kind"], place = outcome["name"];
      outcomes[kind == "loopybooby" ? kind : kind + ":" + place] += outcome["count"].get<std::uint64_t>();
    }
    expect_alike(outcome_counts(*story, *tally), outcomes, oracle["plays"]);
    for (std::size_t id = 0; const threads::Place& place : story->outline().places) {
      if (!place.is_helper) knots[place.name] = tally->script.entered[id];
      ++id;
    }
    EXPECT_EQ(knots.size(), oracle["knots"].size());
    expect_alike(knots, oracle["knots"], oracle["plays"]);
  }

  // inkjs's shuffles are not quite independent, which is allowed 1%.
  void expect_alike(Counts ours, Counts theirs, double plays) const {
    const double threads = tally->threads;
    for (const auto& [name, count] : theirs) ours.try_emplace(name);
    for (const auto& [name, count] : ours) {
      const double pooled = (count + theirs[name]) / (threads + plays);
      const double error = std::sqrt(pooled * (1 - pooled) * (1 / threads + 1 / plays));
      EXPECT_NEAR(count / threads, theirs[name] / plays, 0.01 + 4 * error + 1 / plays) << name;
    }
  }

  std::set<std::uint64_t> lines_of(const threads::ScriptTally::Stops& stops) const {
    std::set<std::uint64_t> lines;
    for (const auto& [where, sighting] : stops)
      lines.insert(story->outline().sources[where.second].location.line);
    return lines;
  }

  std::optional<Story> story;
  std::optional<threads::ThreadTally> tally;
};

TEST_F(PublicStory, TheInterceptHasASceneThatNobodyReaches) {
  expect_as_oracle("intercept", "TheIntercept.ink", 20'000);
  std::vector<std::uint64_t> offers;
  for (std::size_t id = 0; const threads::Place& place : story->outline().places) {
    if (place.name == "here_at_bletchley_diversion") {
      offers.push_back(tally->script.entered[id]);
    }
    ++id;
    for (const threads::Role& role : place.roles) {
      for (const threads::Option& option : role.options)
        if (option.location.line >= 182 && option.location.line <= 192)
          offers.push_back(tally->offered[option.id]);
    }
  }
  EXPECT_GE(offers.size(), 3U);
  EXPECT_THAT(offers, testing::Each(0U));
}

TEST_F(PublicStory, TheCrimeSceneRunsOutOfContent) {
  expect_as_oracle("crime-scene", "murder_scene.ink", 5'000);
  EXPECT_NEAR(outcome_counts(*story, *tally)["threadkiller:murder_scene"] / 5e3, 0.07, 0.015);
}

TEST_F(PublicStory, TheEmojiGameRunsOutOfContent) {
  expect_as_oracle("ld41-emoji", "LD41 Emoji.ink", 5'000);
  EXPECT_THAT(lines_of(tally->script.deaths), testing::Contains(335U));
  EXPECT_NEAR(outcome_counts(*story, *tally)["threadkiller:adventure.a_package"] / 5e3, 0.015, 0.007);
}

TEST_F(PublicStory, TheRoguelikeLoopsWithoutAChoice) {
  expect_as_oracle("roguelike", "ink_roguelike.ink", 60);
  EXPECT_THAT(lines_of(tally->script.stalls),
              testing::Contains(testing::AllOf(testing::Ge(502U), testing::Le(555U))));
}

TEST_F(PublicStory, Pontoon) { expect_as_oracle("pontoon", "pontoon_example.ink", 1'000); }
TEST_F(PublicStory, Swindlestones) { expect_as_oracle("swindlestones", "swindlestones.ink", 150); }
TEST_F(PublicStory, Battleword) { expect_as_oracle("battleword", "main.ink", 3'000); }
TEST_F(PublicStory, Portolan) { expect_as_oracle("portolan", "main.ink", 10'000); }
TEST_F(PublicStory, DogAdventure) { expect_as_oracle("dog-adventure", "root.ink", 500); }
TEST_F(PublicStory, Innkeeper) { expect_as_oracle("innkeeper", "story.ink", 3'000); }

}  // namespace
}  // namespace oddsmith::ink
