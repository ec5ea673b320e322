// Weighed by its odds, each result of a leaning draw must have just its true chance.
#include "oddsmith/threads/lean.h"

#include <gtest/gtest.h>

#include <array>
#include <vector>

namespace oddsmith::threads {
namespace {

constexpr int lean_draws = 400'000;

TEST(Lean, TakesAnUnlikelyBranchOftenAtItsTrueOdds) {
  constexpr std::array weights = {3.0F, 4e-12F, 0.0F, 1.0F};
  Lean lean(1, 0);
  std::array<double, 4> chances = {};
  for (int i = 0; i < lean_draws; ++i) {
    lean.begin_step(0.2);
    const std::size_t drawn = lean.unit() < 0.75 ? 0 : 3,
                      taken = lean.other_branch(weights, drawn).value_or(drawn);
    chances.at(taken) += lean.odds() / lean_draws;
  }
  for (std::size_t i = 0; i < weights.size(); ++i)
    EXPECT_NEAR(chances.at(i), weights.at(i) / 4, weights.at(i) / 200);
}

TEST(Lean, KeepsEveryNumberAtItsTrueOdds) {
  constexpr std::uint64_t count = 100;
  Lean lean(1, 0);
  std::vector<double> chances(count);
  int lowest = 0;
  for (int i = 0; i < lean_draws; ++i) {
    lean.begin_step(0.5);
    const std::uint64_t number = lean.towards_ends(count, lean.below(count));
    chances.at(number) += lean.odds() / lean_draws;
    lowest += number == 0 ? 1 : 0;
  }
  for (const double chance : chances) EXPECT_NEAR(chance, 0.01, 0.0008);
  EXPECT_GT(lowest, 4 * lean_draws / 100);
}

}  // namespace
}  // namespace oddsmith::threads
