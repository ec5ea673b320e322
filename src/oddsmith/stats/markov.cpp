#include "oddsmith/stats/markov.h"

#include <Eigen/SparseLU>
#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>

#include "oddsmith/base/error.h"

namespace oddsmith::stats {
namespace {

// The states that a walk from `home` can reach, breadth first.
struct WalkOrder {
  WalkOrder(const MarkovChain& chain, std::uint32_t home) : states{home}, rank(chain.size(), -1) {
    rank[home] = 0;
    for (std::size_t next = 0; next < states.size(); ++next) {
      for (const Transition& step : chain.from(states[next])) {
        if (rank[step.to] < 0) {
          rank[step.to] = static_cast<int>(states.size());
          states.push_back(step.to);
        }
        if (step.to != home && rank[step.to] <= rank[states[next]]) only_advances = false;
      }
    }
  }

  std::vector<std::uint32_t> states;
  std::vector<int> rank;
  bool only_advances = true;  // apart from the returns home
};

// Substitution never subtracts, so even a visit of 1e-300 keeps its digits.
std::vector<double> visits_by_substitution(const MarkovChain& chain, const WalkOrder& order) {
  const std::uint32_t home = order.states.front();
  std::vector<double> visits(chain.size());
  visits[home] = 1;
  for (const std::uint32_t state : order.states) {
    for (const Transition& step : chain.from(state)) {
      if (step.to != home) visits[step.to] += visits[state] * step.chance;
    }
  }
  return visits;
}

// Nothing if the matrix is singular.
std::optional<Eigen::VectorXd> solve_balance(const std::vector<Eigen::Triplet<double>>& entries,
                                             const Eigen::VectorXd& arrivals) {
  Eigen::SparseMatrix<double> balance(arrivals.size(), arrivals.size());
  balance.setFromTriplets(entries.begin(), entries.end());
  Eigen::SparseLU<Eigen::SparseMatrix<double>> solver;
  solver.setPivotThreshold(0);  // The diagonal dominates each column.
  solver.compute(balance);
  if (solver.info() != Eigen::Success) return std::nullopt;
  return solver.solve(arrivals);
}

std::vector<double> visits_by_elimination(const MarkovChain& chain, const WalkOrder& order) {
  const auto size = static_cast<int>(order.states.size());
  std::vector<Eigen::Triplet<double>> entries = {{0, 0, 1}};
  for (int from = 0; from < size; ++from) {
    for (const Transition& step : chain.from(order.states[from])) {
      const int to = order.rank[step.to];
      if (to == from) continue;
      // The diagonal is the chance of leaving, which 1 minus the chance of staying would round away.
      if (from != 0) entries.emplace_back(from, from, step.chance);
      if (to != 0) entries.emplace_back(to, from, -step.chance);
    }
  }
  const auto by_rank = solve_balance(entries, Eigen::VectorXd::Unit(size, 0));
  if (!by_rank) throw Error("the Markov chain has no single long run");

  std::vector<double> visits(chain.size());
  for (int rank = 0; rank < size; ++rank) visits[order.states[rank]] = std::max((*by_rank)[rank], 0.0);
  return visits;
}

}  // namespace

// A state's share is in proportion to its expected visits on one round trip from home.
std::vector<double> stationary(const MarkovChain& chain, std::uint32_t home) {
  const WalkOrder order(chain, home);
  std::vector<double> shares =
      order.only_advances ? visits_by_substitution(chain, order) : visits_by_elimination(chain, order);
  const double round_trip = std::accumulate(shares.begin(), shares.end(), 0.0);
  if (!std::isfinite(round_trip)) throw Error("the Markov chain has no single long run");
  for (double& share : shares) share /= round_trip;
  return shares;
}

std::vector<double> visits_before_leaving(const MarkovChain& chain, const std::vector<double>& arrivals) {
  const auto size = static_cast<int>(chain.size());
  std::vector<Eigen::Triplet<double>> entries;
  Eigen::VectorXd leaving = Eigen::VectorXd::Zero(size);
  for (int from = 0; from < size; ++from) {
    double moving = 0;
    for (const Transition& step : chain.from(from)) {
      if (step.to == static_cast<std::uint32_t>(from)) continue;
      moving += step.chance;
      if (step.to < chain.size()) {
        entries.emplace_back(step.to, from, -step.chance);
      } else {
        leaving[from] += step.chance;
      }
    }
    entries.emplace_back(from, from, moving);
  }
  const Eigen::VectorXd arriving = Eigen::VectorXd::Map(arrivals.data(), size);
  const auto solution = solve_balance(entries, arriving);
  // All that arrives must leave. Where leaving is rare, that puts back the digits that elimination lost.
  const double scale = solution ? arriving.sum() / solution->dot(leaving) : 0;
  if (scale == 0 || !std::isfinite(scale))
    throw Error("a loop is left too rarely to be solved in 64-bit floats");
  std::vector<double> visits(chain.size());
  for (int state = 0; state < size; ++state) visits[state] = std::max((*solution)[state] * scale, 0.0);
  return visits;
}

}  // namespace oddsmith::stats
