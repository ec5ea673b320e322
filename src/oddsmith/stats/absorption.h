// Where the walks of a finite Markov chain end up. The chain is split into strongly connected parts, which
// are solved in order: a state on no cycle by substitution, and a part with cycles by sparse elimination.
//
//   const Absorption absorption(chain);
//   const std::vector<double> visits = absorption.flow(1 at the start, and 0 elsewhere);
#pragma once

#include "oddsmith/stats/markov.h"

namespace oddsmith::stats {

class Absorption {
 public:
  // The chain must outlive this. Its chances must be positive.
  explicit Absorption(const MarkovChain& chain);

  // The parts that no walk leaves. A state without transitions is one.
  const std::vector<std::span<const std::uint32_t>>& traps() const { return traps_; }
  bool is_trapped(std::uint32_t state) const { return is_trap_[part_of_[state]]; }

  // For walks that start as `arrivals` says: the expected visits to each state outside the traps, and for
  // each state in one, the chance that it is the first of them. Throws Error for a part that
  // is too large to solve.
  std::vector<double> flow(std::vector<double> arrivals) const;
  // The other way round: for each state, the sum of the `gains` of the states that a walk from it visits
  // before it is trapped. None may be negative. Throws likewise.
  std::vector<double> gather(std::vector<double> gains) const;

  // Each part comes after all those that it leads to, and has its states in order.
  std::size_t part_count() const { return is_trap_.size(); }
  std::span<const std::uint32_t> members(std::size_t part) const {
    return {states_.data() + part_ends_[part], states_.data() + part_ends_[part + 1]};
  }

 private:
  using PartSolver = std::vector<double> (*)(const MarkovChain&, const std::vector<double>&);

  void find_parts();
  void solve_part(std::size_t part, std::vector<double>& amounts, PartSolver solver) const;

  const MarkovChain& chain_;
  std::vector<std::uint32_t> states_;  // part by part, each part after all those that it leads to
  std::vector<std::uint32_t> part_ends_ = {0};
  std::vector<std::uint32_t> part_of_;
  std::vector<bool> is_trap_;
  std::vector<std::span<const std::uint32_t>> traps_;
};

}  // namespace oddsmith::stats
