#include "oddsmith/stats/markov.h"

#include <gmock/gmock.h>

namespace oddsmith::stats {
namespace {

// Ehrenfest's urn of 4 balls, whose long run is binomial, and a state that is never reached.
TEST(Markov, SolvesAPeriodicChainWithCycles) {
  MarkovChain chain;
  chain.add_state({{1, 0, 1}});
  for (std::uint32_t n = 1; n < 4; ++n) chain.add_state({{n - 1, 0, n / 4.0}, {n + 1, 0, 1 - n / 4.0}});
  chain.add_state({{3, 0, 1}});
  chain.add_state({{5, 0, 1}});
  EXPECT_THAT(stationary(chain, 2),
              testing::Pointwise(testing::DoubleNear(1e-15), {0.0625, 0.25, 0.375, 0.25, 0.0625, 0.0}));
}

TEST(Markov, KeepsTheDigitsOfATinyShare) {
  MarkovChain chain;
  chain.add_state({{0, 0, 1}, {1, 0, 1e-200}});
  chain.add_state({{0, 0, 1}});
  EXPECT_DOUBLE_EQ(stationary(chain, 0)[1], 1e-200);
}

TEST(Markov, RefusesAWalkThatNeverComesHome) {
  MarkovChain chain;
  chain.add_state({{1, 0, 1}});
  chain.add_state({{1, 0, 1}});
  EXPECT_THROW(stationary(chain, 0), std::invalid_argument);
}

}  // namespace
}  // namespace oddsmith::stats
