// Finite Markov chains, solved exactly (to rounding) by sparse elimination.
//
//   MarkovChain chain;
//   chain.add_state({{.to = 0, .chance = 0.9}, {.to = 1, .chance = 0.1}});
//   chain.add_state({{.to = 0, .chance = 1}});
//   stationary(chain, 0);  // 10/11, 1/11
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace oddsmith::stats {

struct Transition {
  std::uint32_t to = 0;
  std::uint32_t label = 0;  // the caller's own, such as what is drawn on the way
  double chance = 0;
};

class MarkovChain {
 public:
  // States are numbered from 0 as they are added. A transition may lead to one that is added later.
  void add_state(const std::vector<Transition>& transitions) {
    transitions_.insert(transitions_.end(), transitions.begin(), transitions.end());
    ends_.push_back(transitions_.size());
  }

  std::size_t size() const { return ends_.size() - 1; }
  std::span<const Transition> from(std::size_t state) const {
    return {transitions_.data() + ends_[state], transitions_.data() + ends_[state + 1]};
  }

 private:
  std::vector<Transition> transitions_;
  std::vector<std::size_t> ends_ = {0};
};

// The long-run share of steps that the walk spends in each state. Every walk from `home` must return to it;
// the likelier `home` is, the more accurate the result. Throws Error if it cannot be solved.
std::vector<double> stationary(const MarkovChain& chain, std::uint32_t home);

// The expected visits to each state of walks that enter as `arrivals` says, which must not be all 0. A
// transition to a state past the last leaves the chain, and every walk must come to one. Throws as above.
std::vector<double> visits_before_leaving(const MarkovChain& chain, const std::vector<double>& arrivals);

}  // namespace oddsmith::stats
