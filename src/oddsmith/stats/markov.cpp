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

using Elimination = Eigen::SparseLU<Eigen::SparseMatrix<double>>;

// False if the matrix is singular.
bool eliminate(const std::vector<Eigen::Triplet<double>>& entries, Eigen::Index size, Elimination& solver) {
  Eigen::SparseMatrix<double> balance(size, size);
  balance.setFromTriplets(entries.begin(), entries.end());
  solver.setPivotThreshold(0);  // The diagonal dominates each column.
  solver.compute(balance);
  return solver.info() == Eigen::Success;
}

std::optional<Eigen::VectorXd> solve_balance(const std::vector<Eigen::Triplet<double>>& entries,
                                             const Eigen::VectorXd& arrivals) {
  Elimination solver;
  if (!eliminate(entries, arrivals.size(), solver)) return std::nullopt;
  return solver.solve(arrivals);
}

// A column for each state: what moves from it, and where that goes.
std::vector<Eigen::Triplet<double>> balance_of(const MarkovChain& chain) {
  std::vector<Eigen::Triplet<double>> entries;
  for (std::uint32_t from = 0; from < chain.size(); ++from) {
    double moving = 0;
    for (const Transition& step : chain.from(from)) {
      if (step.to == from) continue;
      moving += step.chance;
      if (step.to < chain.size()) entries.emplace_back(step.to, from, -step.chance);
    }
    entries.emplace_back(from, from, moving);
  }
  return entries;
}

[[noreturn]] void refuse_rarely_left() {
  throw Error("a loop is left too rarely to be solved in 64-bit floats");
}

// Each state in turn hands its ways on to those that lead to it, which never subtracts (Grassmann, Taksar and
// Heyman, 1985).
std::vector<double> gains_by_handing_on(const MarkovChain& chain, std::vector<double> gains) {
  const std::size_t size = chain.size();
  std::vector<double> chances(size * (size + 1));
  // The last is that of leaving.
  const auto row = [&](std::size_t state) {
    return std::span(chances).subspan(state * (size + 1), size + 1);
  };
  for (std::size_t state = 0; state < size; ++state) {
    for (const Transition& step : chain.from(state))
      row(state)[std::min<std::size_t>(step.to, size)] += step.chance;
  }
  for (std::size_t state = 0; state < size; ++state) {
    const std::span<double> onward = row(state).subspan(state + 1);
    const double moving = std::accumulate(onward.begin(), onward.end(), 0.0);
    if (!std::isfinite(1 / moving)) refuse_rarely_left();
    gains[state] /= moving;
    for (double& chance : onward) chance /= moving;
    for (std::size_t other = state + 1; other < size; ++other) {
      const double share = row(other)[state];
      gains[other] += share * gains[state];
      for (std::size_t i = 0; share > 0 && i < onward.size(); ++i)
        row(other)[state + 1 + i] += share * onward[i];
    }
  }
  for (std::size_t state = size; state-- > 0;) {
    for (std::size_t later = state + 1; later < size; ++later)
      gains[state] += row(state)[later] * gains[later];
  }
  return gains;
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
  Eigen::VectorXd leaving = Eigen::VectorXd::Zero(size);
  for (int from = 0; from < size; ++from) {
    for (const Transition& step : chain.from(from)) leaving[from] += step.to < chain.size() ? 0 : step.chance;
  }
  const Eigen::VectorXd arriving = Eigen::VectorXd::Map(arrivals.data(), size);
  const auto solution = solve_balance(balance_of(chain), arriving);
  // All that arrives must leave. Where leaving is rare, that puts back the digits that elimination lost.
  const double scale = solution ? arriving.sum() / solution->dot(leaving) : 0;
  if (scale == 0 || !std::isfinite(scale)) refuse_rarely_left();
  std::vector<double> visits(chain.size());
  for (int state = 0; state < size; ++state) visits[state] = std::max((*solution)[state] * scale, 0.0);
  return visits;
}

std::vector<double> gains_before_leaving(const MarkovChain& chain, const std::vector<double>& gains) {
  constexpr std::size_t most_handed_on = 200;
  constexpr int most_rounds = 30;
  if (chain.size() <= most_handed_on) return gains_by_handing_on(chain, gains);
  const auto size = static_cast<int>(chain.size());
  Elimination solver;
  if (!eliminate(balance_of(chain), size, solver)) refuse_rarely_left();
  std::vector<double> sums(chain.size());
  for (int round = 0; round < most_rounds; ++round) {
    // As differences, what is missing keeps its digits where neighbours have nearly the same sum.
    Eigen::VectorXd missing = Eigen::VectorXd::Map(gains.data(), size);
    for (int from = 0; from < size; ++from) {
      for (const Transition& step : chain.from(from))
        missing[from] += step.chance * ((step.to < chain.size() ? sums[step.to] : 0) - sums[from]);
    }
    const Eigen::VectorXd more = solver.transpose().solve(missing);
    bool is_settled = true;
    for (int state = 0; state < size; ++state) {
      sums[state] = std::max(sums[state] + more[state], 0.0);
      is_settled = is_settled && std::fabs(more[state]) <= 1e-12 * sums[state] + 1e-290;
    }
    if (is_settled) return sums;
  }
  refuse_rarely_left();
}

}  // namespace oddsmith::stats
