#include "oddsmith/stats/markov_chain.h"

#include <gtest/gtest.h>

namespace oddsmith::stats {
namespace {

TEST(MarkovChain, SharesEqualOddsAndGivesEveryTransitionBack) {
  constexpr std::uint32_t states = 3000, width = 1000;
  const auto step_of = [](std::uint32_t state, std::uint32_t i) {
    return Transition{state + i, state % 2, 1.0 / (1 + i + state % 3)};
  };
  MarkovChain chain;
  std::vector<Transition> steps(width);
  for (std::uint32_t state = 0; state < states; ++state) {
    for (std::uint32_t i = 0; i < width; ++i) steps[i] = step_of(state, i);
    chain.add_state(steps);
  }
  EXPECT_LT(chain.bytes(), 4.1 * states * width);
  for (std::uint32_t state = 0; state < states; ++state) {
    ASSERT_EQ(chain.from(state).size(), width);
    for (std::uint32_t i = 0; const Transition step : chain.from(state)) {
      const Transition added = step_of(state, i++);
      ASSERT_TRUE(step.to == added.to && step.label == added.label && step.chance == added.chance) << state;
    }
  }
}

}  // namespace
}  // namespace oddsmith::stats
