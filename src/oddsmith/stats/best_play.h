// The best way to make the choices of a Markov decision process (choices.h), where a walk is paid once, at
// its end. The strongly connected parts are solved in order: a state on no cycle by one look ahead, and a
// part with cycles by policy iteration, whose linear systems are solved to rounding.
//
//   const BestPlay play = solve_choices(process, payoff_at, true);
//   play.worths[0].payoff;  // the most that a walk from state 0 can expect
#pragma once

#include <functional>

#include "oddsmith/stats/choices.h"

namespace oddsmith::stats {

struct Worth {
  double payoff = 0;
  // The mean of the payoff times the time until it is paid. Among options of equal payoff the least wins, or
  // a walk might go round for ever with the best always just ahead.
  double delay = 0;

  void add(const Worth& next, double chance, double length) {
    payoff += chance * next.payoff;
    delay += chance * (next.delay + length * next.payoff);
  }
};

struct BestPlay {
  bool wants_most = true;
  double tolerance = 1e-12;        // payoffs that differ by less than this share are equal
  std::vector<Worth> worths = {};  // by state

  // What an option gives up against the best, which is 0 if they are equal.
  double loss(double payoff, double best) const;
  double best_payoff(std::span<const Worth> options) const;
  // Sets `best` to the places of the options that best play takes, evenly.
  void find_best(std::span<const Worth> options, std::vector<std::uint32_t>& best) const;
  // The same for the branches of a choice, whose worths it leaves in `options`.
  void weigh(std::span<const Branch> branches, std::vector<Worth>& options,
             std::vector<std::uint32_t>& best) const;
};

// `payoff_at` is asked for each state without transitions, and is never negative. A walk that does not end is
// paid 0. Throws Error for a part that is too large to solve.
BestPlay solve_choices(const MarkovChain& process, const std::function<double(std::uint32_t)>& payoff_at,
                       bool wants_most);

}  // namespace oddsmith::stats
