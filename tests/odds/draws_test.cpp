// Holds the real samplers, with generated settings, to their exact odds. Each comparison allows six standard
// deviations of independent trials and a little more, so a false alarm is far rarer than 1 in 10,000 a seed.
#include "oddsmith/odds/draws.h"

#include <gtest/gtest.h>

#include "oddsmith/odds/odds.h"
#include "oddsmith/random/splitmix64.h"

namespace oddsmith::odds {
namespace {

void expect_share(double count, double trials, double chance) {
  EXPECT_NEAR(count, trials * chance, 6 * std::sqrt(trials * chance * std::abs(1 - chance)) + 4);
}

SamplerSpec generated_spec(Kind kind, SplitMix64& random) {
  const auto from = [&](int low, int high) {
    return static_cast<std::uint64_t>(uniform_between(random, low, high));
  };
  SamplerSpec spec{.kind = kind, .chance = static_cast<double>(from(5, 95)) / 100};
  for (std::uint64_t items = from(2, 4); spec.names.size() < items;) {
    spec.names.push_back(std::to_string(spec.names.size()));
    spec.weights.push_back(static_cast<double>(from(1, 4)));
  }
  spec.temperature = static_cast<double>(from(1, 4)) / 2;
  spec.refill = from(0, 2) == 0 ? sampling::Refill::any : sampling::Refill::no_repeat;
  spec.reroll = {from(1, 3), from(1, 4)};
  spec.pity = {spec.chance / 4, from(1, 5), 0.1, from(5, 12)};
  spec.rolls = from(1, 3);
  spec.dice = std::to_string(from(2, 4)) + "d4kh2-dF";
  if (kind == Kind::dice) spec.names.clear(), spec.weights.clear();
  return spec;
}

// What the drawn value is when the item is drawn.
double value_of(const SamplerSpec& spec, const Odds& odds, std::size_t item) {
  return spec.kind == Kind::dice ? std::stod(odds.model.items[item].name) : static_cast<double>(item);
}

void expect_lengths(const std::vector<std::size_t>& seen, const RunLengths& lengths,
                    std::optional<std::uint64_t> longest) {
  for (std::size_t length = 0; length < std::min<std::size_t>(lengths.chances.size(), 20); ++length) {
    expect_share(std::ranges::count(seen, length), seen.size(), lengths.chances[length]);
  }
  EXPECT_LE(std::ranges::max(seen), longest.value_or(UINT64_MAX));
}

void expect_long_run(const SamplerSpec& spec, const Odds& odds, std::uint64_t seed) {
  std::vector<double> draws;
  draw({spec, 100'000, seed}, [&](auto block) { draws.insert(draws.end(), block.begin(), block.end()); });
  for (const auto& [item, detail] : odds.details) {
    const double value = value_of(spec, odds, item);
    std::vector<std::size_t> runs[2];  // of misses between hits, and of hits between misses
    for (const bool ends_at_hit : {true, false}) {
      std::optional<std::size_t> last;
      for (std::size_t i = 0; i < draws.size(); ++i) {
        if ((draws[i] == value) != ends_at_hit) continue;
        if (last && (ends_at_hit || i > *last + 1)) runs[!ends_at_hit].push_back(i - *last - 1);
        last = i;
      }
    }
    const ItemModel& model = odds.model.items[item];
    expect_share(std::ranges::count(draws, value), draws.size(), model.rate.hit);
    if (runs[0].empty()) continue;
    expect_lengths(runs[0], detail->own.drought, model.max_drought);
    expect_lengths(runs[1], detail->own.streak, model.max_streak);
  }
}

void expect_new_players(const SamplerSpec& spec, const Odds& odds, SplitMix64& random) {
  constexpr int players = 4000;
  const Sampler fresh = make_sampler(spec);
  int met = 0;
  int hit_at_once = 0;
  for (int player = 0; player < players; ++player) {
    Sampler any = fresh;
    std::string tries;
    for (int i = 0; i < 12; ++i) {
      const auto drawn = [&](auto& sampler) {
        const auto value = sampler.draw(random);
        return std::is_same_v<decltype(value), const bool> ? value != 0 : value == value_of(spec, odds, 0);
      };
      tries += std::visit(drawn, any) ? 'x' : '.';
    }
    met += tries.find("...") != std::string::npos;
    hit_at_once += tries[0] == 'x';
  }
  expect_share(met, players, odds.details.at(0)->risks.at(0).chance);
  expect_share(hit_at_once, players, odds.details.at(0)->own.first_drought.chances[0]);
}

TEST(Draws, OfEverySamplerFollowItsOdds) {
  SplitMix64 random(1);
  for (int kind = 0; kind < static_cast<int>(Kind::normal); ++kind) {
    for (int round = 0; round < (static_cast<Kind>(kind) == Kind::bag ? 30 : 8); ++round) {
      SCOPED_TRACE(std::string(kind_names[kind]) + " " + std::to_string(round));
      const SamplerSpec spec = generated_spec(static_cast<Kind>(kind), random);
      const Odds odds = exact_odds({.sampler = spec, .droughts = {3}, .tries = 12});
      expect_long_run(spec, odds, random());
      expect_new_players(spec, odds, random);
    }
  }
}

TEST(Draws, OfTheNormalFollowItsOdds) {
  for (const auto& [rules, temperature] : {std::pair(sampling::NormalRules{10, 2}, 4.0),
                                           {{10, 2, 9}, 1},
                                           {{10, 2, 9, 13}, 1},
                                           {{10, 2, 9, 13}, HUGE_VAL}}) {
    const SamplerSpec spec{.kind = Kind::normal, .temperature = temperature, .normal = rules};
    const NumberOdds odds = *model_sampler(spec).numbers;
    const DrawSummary seen = summarize_draws({spec, 100'000});
    EXPECT_NEAR(seen.mean, odds.mean, 0.02 * odds.sd);
    EXPECT_NEAR(seen.sd, odds.sd, 0.02 * odds.sd);
    int below = 0;
    draw({spec, 100'000}, [&](auto block) {
      for (const double value : block) below += value < odds.percentiles[2];
    });
    expect_share(below, 100'000, 0.25);
  }
  EXPECT_DOUBLE_EQ(model_sampler({.kind = Kind::normal, .temperature = 4, .normal = {10, 2}}).numbers->sd, 4);
}

}  // namespace
}  // namespace oddsmith::odds
