#include "oddsmith/stats/absorption.h"

#include <gmock/gmock.h>

#include <bit>
#include <cmath>
#include <numeric>

namespace oddsmith::stats {
namespace {

std::vector<double> flow_from(const MarkovChain& chain, std::uint32_t start) {
  std::vector<double> arrivals(chain.size());
  arrivals[start] = 1;
  return Absorption(chain).flow(arrivals);
}

TEST(Absorption, GivesTheGamblersRuinToItsLastDigits) {
  constexpr std::uint32_t goal = 100;
  MarkovChain chain;
  chain.add_state({});
  for (std::uint32_t n = 1; n < goal; ++n) chain.add_state({{n - 1, 0, 0.75}, {n + 1, 0, 0.25}});
  chain.add_state({});
  const std::vector<double> flow = flow_from(chain, 10);
  EXPECT_NEAR(flow[goal] / ((std::pow(3, 10) - 1) / (std::pow(3, goal) - 1)), 1, 1e-12);
  EXPECT_NEAR(std::accumulate(flow.begin() + 1, flow.end() - 1, 0.0), 10 / 0.5, 1e-12);
}

TEST(Absorption, FindsTrapsAndWhereTheyAreEntered) {
  MarkovChain chain;
  chain.add_state({{0, 0, 0.5}, {1, 0, 0.125}, {3, 0, 0.375}});
  chain.add_state({{2, 0, 1}});
  chain.add_state({{1, 0, 1}});
  chain.add_state({{3, 0, 1}});
  EXPECT_THAT(Absorption(chain).traps(),
              testing::ElementsAre(testing::ElementsAre(1, 2), testing::ElementsAre(3)));
  EXPECT_THAT(flow_from(chain, 0), testing::ElementsAre(2, 0.25, 0, 0.75));
}

TEST(Absorption, KeepsItsDigitsWhereALoopIsHardlyEverLeft) {
  MarkovChain chain;
  chain.add_state({{1, 0, 1 - 1e-12}, {2, 0, 1e-12}});
  chain.add_state({{0, 0, 1 - 3e-12}, {3, 0, 3e-12}});
  chain.add_state({});
  chain.add_state({});
  EXPECT_NEAR(flow_from(chain, 0)[2], 0.25, 1e-11);
}

// Elimination would fill the whole matrix of this walk on a 14-cube, which stops one step in five.
TEST(Absorption, SolvesATangledChain) {
  constexpr std::uint32_t bits = 14, corners = 1U << bits;
  MarkovChain chain;
  for (std::uint32_t corner = 0; corner < corners; ++corner) {
    std::vector<Transition> steps = {{corners + std::popcount(corner) % 2, 0, 0.2}};
    for (std::uint32_t bit = 0; bit < bits; ++bit) steps.push_back({corner ^ 1U << bit, 0, 0.8 / bits});
    chain.add_state(steps);
  }
  chain.add_state({});
  chain.add_state({});
  EXPECT_NEAR(flow_from(chain, 0)[corners], 0.2 / (1 - 0.8 * 0.8), 1e-13);
}

}  // namespace
}  // namespace oddsmith::stats
