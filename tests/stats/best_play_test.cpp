#include "oddsmith/stats/best_play.h"

#include <gmock/gmock.h>

#include <cmath>
#include <random>

namespace oddsmith::stats {
namespace {

using Move = std::vector<std::pair<std::uint32_t, double>>;  // targets and chances
using Menu = std::vector<Move>;

// Each state is one choice, and each transition takes one unit of time.
MarkovChain process_of(const std::vector<Menu>& menus) {
  MarkovChain process;
  for (const Menu& menu : menus) {
    std::vector<Transition> row;
    for (std::uint32_t option = 0; option < menu.size(); ++option) {
      for (bool is_first = true; const auto& [to, chance] : menu[option])
        row.push_back(
            {to, ChoiceLabel{1, row.empty(), std::exchange(is_first, false), option + 1}.bits(), chance});
    }
    process.add_state(row);
  }
  return process;
}

BestPlay solve_for_chance(const MarkovChain& process, const std::function<double(std::uint32_t)>& chance_at,
                          bool wants_most) {
  return solve_choices(process, [&](std::uint32_t end) { return Worth{chance_at(end)}; }, {wants_most});
}

// By squaring the matrix until 2^14 steps are taken. The last state pays 1.
double chance_of_last(const std::vector<Menu>& menus, const std::vector<std::vector<std::uint32_t>>& picks) {
  const std::size_t size = menus.size();
  std::vector<double> steps(size * size);
  for (std::size_t from = 0; from < size; ++from) {
    if (menus[from].empty()) steps[from * size + from] = 1;
    for (const std::uint32_t pick : picks[from]) {
      for (const auto& [to, chance] : menus[from][pick])
        steps[from * size + to] += chance / picks[from].size();
    }
  }
  for (int round = 0; round < 14; ++round) {
    std::vector<double> twice(size * size);
    for (std::size_t i = 0; i < size * size * size; ++i)
      twice[i / size] += steps[i / size / size * size + i % size] * steps[i % size * size + i / size % size];
    steps = twice;
  }
  return steps[size - 1];
}

TEST(BestPlay, IsTheBestOfAllPoliciesInTangledProcesses) {
  constexpr std::uint32_t choosing = 5;
  std::mt19937 random(1);
  for (int trial = 0; trial < 60; ++trial) {
    std::vector<Menu> menus(choosing + 2);
    const auto any_state = [&] { return static_cast<std::uint32_t>(random() % menus.size()); };
    for (std::uint32_t state = 0; state < choosing; ++state) {
      for (int option = 0; option < 2; ++option) {
        menus[state].push_back(random() % 2 == 0 ? Move{{any_state() % choosing, 1}}
                                                 : Move{{any_state(), 0.25}, {any_state(), 0.75}});
      }
    }
    std::vector<double> chances;
    std::vector<std::vector<std::uint32_t>> picks(menus.size());
    for (std::uint32_t policy = 0; policy < 1U << choosing; ++policy) {
      for (std::uint32_t state = 0; state < choosing; ++state) picks[state] = {policy >> state & 1};
      chances.push_back(chance_of_last(menus, picks));
    }
    const MarkovChain process = process_of(menus);
    for (const bool wants_most : {true, false}) {
      const BestPlay play =
          solve_for_chance(process, [](std::uint32_t state) { return state - choosing; }, wants_most);
      const double expected = wants_most ? std::ranges::max(chances) : std::ranges::min(chances);
      EXPECT_NEAR(play.worths[0].chance, expected, 1e-9) << trial;
      // Its picks must get there too, and not only keep the chance in view.
      std::vector<Branch> scratch;
      std::vector<Worth> options;
      for (std::uint32_t state = 0; state < choosing; ++state) {
        for_each_choice(process.from(state), scratch, [&](std::span<const Branch> branches) {
          play.weigh(branches, options, picks[state]);
        });
      }
      EXPECT_NEAR(chance_of_last(menus, picks), expected, 1e-9) << trial;
    }
  }
}

// Dubins and Savage: against the odds bold play is best, and with them timid play.
TEST(BestPlay, KnowsHowToGamble) {
  constexpr std::uint32_t goal = 512, start = 128;
  const auto chance_from_start = [](double wins, bool wants_most) {
    std::vector<Menu> menus(goal + 1);
    for (std::uint32_t purse = 1; purse < goal; ++purse) {
      const std::uint32_t most = std::min(purse, goal - purse);
      for (const std::uint32_t stake : {0U, 1U, (most + 1) / 2, most})
        menus[purse].push_back({{purse + stake, wins}, {purse - stake, 1 - wins}});
      if (!wants_most) menus[purse].erase(menus[purse].begin());
    }
    return solve_for_chance(
               process_of(menus), [](std::uint32_t purse) { return purse / goal; }, wants_most)
        .worths[start]
        .chance;
  };
  const auto timid = [](double wins) {
    return (std::pow(1 / wins - 1, start) - 1) / (std::pow(1 / wins - 1, goal) - 1);
  };
  EXPECT_NEAR(chance_from_start(0.4, true), 0.4 * 0.4, 1e-14);
  EXPECT_NEAR(chance_from_start(0.501, true), timid(0.501), 1e-12);
  EXPECT_NEAR(chance_from_start(0.4, false) / timid(0.4), 1, 1e-10);
}

TEST(BestPlay, CrossesACorridorWhereEveryWrongStepStartsItAgain) {
  constexpr std::uint32_t length = 3000;
  std::vector<Menu> menus(length + 1);
  for (std::uint32_t place = 0; place < length; ++place)
    menus[place] = {{{0, 1}}, {{place, 1}}, {{place + 1, 1}}};
  const BestPlay play = solve_for_chance(process_of(menus), [](std::uint32_t /*end*/) { return 1; }, true);
  EXPECT_EQ(play.worths[0].chance, 1);
  EXPECT_EQ(play.worths[0].delay, length);
}

TEST(BestPlay, SolvesALargeTangleAsPlainIterationDoes) {
  constexpr std::uint32_t size = 4000;
  std::mt19937 random(2);
  std::vector<Menu> menus(size + 2);
  const auto any_state = [&] { return static_cast<std::uint32_t>(random() % size); };
  for (std::uint32_t state = 0; state < size; ++state) {
    for (int option = 0; option < 2; ++option)
      menus[state].push_back({{any_state(), 0.45}, {any_state(), 0.3}, {size + any_state() % 2, 0.25}});
  }
  std::vector<double> values(size + 2);
  values.back() = 1;
  for (int sweep = 0; sweep < 100; ++sweep) {
    for (std::uint32_t state = 0; state < size; ++state) {
      for (const Move& move : menus[state]) {
        double value = 0;
        for (const auto& [to, chance] : move) value += chance * values[to];
        values[state] = std::max(values[state], value);
      }
    }
  }
  const BestPlay play =
      solve_for_chance(process_of(menus), [](std::uint32_t end) { return end - size; }, true);
  for (std::uint32_t state = 0; state < size; ++state)
    ASSERT_NEAR(play.worths[state].chance, values[state], 1e-11);
}

}  // namespace
}  // namespace oddsmith::stats
