// Fights and decks, against dynamic programs that share nothing with the engine. The limits on states are
// part of each test: they hold only if states are kept where they should be.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "oddsmith/story/exact/exact.h"
#include "tests/story/worlds.h"

namespace oddsmith::story {
namespace {

Shares exact_shares(const Story& story, std::uint64_t max_states) {
  const threads::Solution solution = *exact::solve(story, max_states);
  Shares shares;
  for (const threads::Fate& fate : solution.fates)
    shares[outcome_name(story.world, fate.outcome)] = fate.probability;
  return shares;
}

void expect_same_shares(Shares actual, const Shares& expected) {
  EXPECT_EQ(actual.size(), expected.size());
  for (const auto& [name, share] : expected) EXPECT_NEAR(actual[name], share, 1e-12) << name;
}

TEST(ExactGames, AFightWhoseDiceDependOnTheState) {
  const Story story = story_of(R"([variables]
hero = { type = 'integer', range = [0, 12], start = 12 }
troll = { type = 'integer', range = [0, 15], start = 15 }
[verbs.go]
effects = ['troll -= (max(roll(1, 20), roll(1, 20)) + hero > roll(1, 20) + 12) * (roll(1, 4) + 1)']
roles = [{ options = [{ verb = 'a', when = 'troll == 0' }, { verb = 'claw' }] }]
[verbs.claw]
effects = ['hero -= if(roll(1, 20) > roll(1, 20), roll(1, 6), 0)']
roles = [{ options = [{ verb = 'b', when = 'hero == 0' }, { verb = 'go' }] }])" +
                               abc);
  std::array<std::array<double, 16>, 13> wins{};  // before the hero's swing
  for (int hero = 1; hero <= 12; ++hero) {
    double hit = 0;
    for (int dice = 0; dice < 8000; ++dice)
      hit += std::max(dice % 20, dice / 20 % 20) + hero > dice / 400 + 12 ? 1.0 / 8000 : 0;
    constexpr double clawed = 190.0 / 400;
    const auto after_wound = [&](int troll) {
      double sum = 0;
      for (int wound = 1; wound <= 6; ++wound) sum += wins[std::max(hero - wound, 0)][troll] / 6;
      return clawed * sum;
    };
    for (int troll = 1; troll <= 15; ++troll) {
      double sum = (1 - hit) * after_wound(troll);
      for (int left = troll - 5; left <= troll - 2; ++left)
        sum += hit / 4 * (left <= 0 ? 1 : after_wound(left) + (1 - clawed) * wins[hero][left]);
      wins[hero][troll] = sum / (1 - (1 - hit) * (1 - clawed));
    }
  }
  expect_same_shares(exact_shares(story, 2 * 12 * 15 + 3), {{"a", wins[12][15]}, {"b", 1 - wins[12][15]}});
}

// A reign of 8 years. Gold is from 0 to 8, and a card needs some to be drawn.
struct ReignCard {
  int weight, least_gold, if_yes, if_no;
};
constexpr std::array<ReignCard, 5> reign_cards = {
    {{3, 0, 2, -1}, {1, 2, -2, 1}, {2, 3, 1, -1}, {5, 4, -3, 2}, {4, 5, 1, 0}}};
const std::string reign_variables = R"([variables]
year = { type = 'integer', range = [0, 9], start = 0 }
gold = { type = 'integer', range = [0, 8], start = 4 }
)";

// `rest` other cards must pass before one comes again. A reign with no card to draw dies at `stuck`, or else
// at the last card.
Shares reign_shares(std::size_t rest, const std::string& stuck) {
  Shares shares;
  std::map<std::pair<int, std::vector<int>>, double> living = {{{4, {}}, 1}};
  for (int year = 1; !living.empty(); ++year) {
    for (const auto& [state, chance] : std::exchange(living, {})) {
      const auto& [gold, past] = state;
      if (gold <= 0 || gold >= 8 || year > 8) {
        shares[gold <= 0 ? "a" : gold >= 8 ? "b" : "c"] += chance;
        continue;
      }
      std::vector<int> open;
      double total = 0;
      for (int id = 0; id < std::ssize(reign_cards); ++id) {
        const auto resting = std::span(past).last(std::min(rest, past.size()));
        if (gold < reign_cards[id].least_gold || std::ranges::count(resting, id) > 0) continue;
        open.push_back(id);
        total += reign_cards[id].weight;
      }
      if (open.empty()) shares[stuck.empty() ? fmt::format("card{}", past.back()) : stuck] += chance;
      for (const int id : open) {
        const std::vector<int> later = past.empty() ? std::vector{id} : std::vector{past.back(), id};
        for (const int gain : {reign_cards[id].if_yes, reign_cards[id].if_no})
          living[{gold + gain, later}] += chance * reign_cards[id].weight / total / 2;
      }
    }
  }
  return shares;
}

// Two of its cards' states would pass the limit, as would a since() that is kept for longer than it matters.
std::uint64_t most_reign_states(std::size_t rest) { return 100 * std::array{1, 4, 12}.at(rest); }

TEST(ExactGames, ADeckOfVerbs) {
  for (const std::size_t rest : {0, 1, 2}) {
    std::string deck, verbs;
    for (int id = 0; const auto& [weight, least_gold, if_yes, if_no] : reign_cards) {
      deck += fmt::format(
          "{{ verb = 'card{0}', inclination = {1}, when = 'gold >= {2} and since(card{0}) >= {3}' }},", id,
          weight, least_gold, 3 * rest + 2);
      verbs += fmt::format(
          R"(card{0}.roles = [{{ choose = 'uniform', options = [{{ verb = 'yes{0}' }}, {{ verb = 'no{0}' }}] }}]
yes{0} = {{ effects = ['gold += {1}'], roles = [{{ options = [{{ verb = 'go' }}] }}] }}
no{0} = {{ effects = ['gold += {2}'], roles = [{{ options = [{{ verb = 'go' }}] }}] }}
)",
          id++, if_yes, if_no);
    }
    const std::string dawn = R"([verbs.go]
effects = ['year += 1']
[[verbs.go.roles]]
name = 'fate'
options = [{ verb = 'a', when = 'gold == 0' }, { verb = 'b', when = 'gold == 8' }, { verb = 'c', when = 'year > 8' }]
[[verbs.go.roles]]
choose = 'weighted'
)";
    const Story story =
        story_of(fmt::format("{}[verbs]\n{}{}options = [{}]{}", reign_variables, verbs, dawn, deck, abc));
    expect_same_shares(exact_shares(story, most_reign_states(rest)), reign_shares(rest, "go"));
  }
}

TEST(ExactGames, ADeckOfScenesNamesTheCardAfterWhichNoneIsOpen) {
  for (const std::size_t rest : {0, 1, 2}) {
    std::string text = reign_variables + R"([director]
choose = 'weighted'
effects = ['year += 1']
[verbs]
a = { ending = true, scene = { when = 'gold == 0', priority = 2 } }
b = { ending = true, scene = { when = 'gold == 8', priority = 2 } }
c = { ending = true, scene = { when = 'year > 8', priority = 1 } }
)";
    for (int id = 0; const auto& [weight, least_gold, if_yes, if_no] : reign_cards) {
      text += fmt::format(R"([verbs.card{}]
scene = {{ desirability = {}, when = 'gold >= {}', cooldown = {} }}
choices = [{{ name = 'yes', effects = ['gold += {}'] }}, {{ name = 'no', effects = ['gold += {}'] }}]
)",
                          id++, weight, least_gold, rest, if_yes, if_no);
    }
    expect_same_shares(exact_shares(story_of(text), most_reign_states(rest)), reign_shares(rest, ""));
  }
}

TEST(ExactGames, ARefusalBlamesCooldownsTogether) {
  std::string text = "[director]\nchoose = 'uniform'\n[verbs]\n";
  for (int id = 0; id < 10; ++id) text += fmt::format("card{}.scene.cooldown = 4\n", id);
  EXPECT_THAT([&] { exact::solve(story_of(text), 1000); },
              testing::ThrowsMessage<std::invalid_argument>(
                  testing::HasSubstr("values: its 10 history counters together")));
}

TEST(ExactGames, ALongTableOfChancesIsNotFollowedInEveryCombination) {
  std::string options;
  for (int i = 0; i < 40; ++i)
    options +=
        fmt::format("{{ name = 'o{}', verb = '{}', when = 'chance(0.1)' }}, ", i, i % 2 == 0 ? "a" : "b");
  const Story story =
      story_of("[verbs.go]\nroles = [{ options = [" + options +
               "{ verb = 'c' }, { name = 'late', verb = 'c', when = 'chance(0.5)' }] }]" + abc);
  const double none = std::pow(0.9, 40);
  expect_same_shares(exact_shares(story, 10),
                     {{"a", (1 - none) / 1.9}, {"b", (1 - none) * 0.9 / 1.9}, {"c", none}});
  EXPECT_THAT(exact::solve(story, 10)->coverage.options.never_chosen,
              testing::ElementsAre("go/reactor/late"));
}

}  // namespace
}  // namespace oddsmith::story
