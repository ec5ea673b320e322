// The best way to make the choices of a Markov decision process (choices.h), where a walk is judged once, at
// its end. The strongly connected parts are solved in order: a state on no cycle by one look ahead, and a
// part with cycles by policy iteration, whose linear systems are solved to rounding.
//
//   const BestPlay play = solve_choices(process, worth_at, {.wants_most = true});
//   play.worths[0].chance;  // the most that a walk from state 0 can have
#pragma once

#include <functional>

#include "oddsmith/stats/choices.h"

namespace oddsmith::stats {

// Means over the walks from a state. None is negative, so each keeps its digits however small it is.
struct Worth {
  // Each of these only settles the ties of those before it.
  enum class Rank { chance, value, delay };

  double chance = 0;          // of the ends that count
  double gain = 0, cost = 0;  // the value is their difference, and the highest wins
  // The time until such an end, times its chance. The least wins, or a walk might go round for ever with the
  // best always just ahead.
  double delay = 0;

  double value() const { return gain - cost; }
  void add(const Worth& next, double share, double length) {
    chance += share * next.chance;
    gain += share * next.gain;
    cost += share * next.cost;
    delay += share * (next.delay + length * next.chance);
  }
};

struct Preference {
  bool wants_most = true;  // of the chance
  Worth hopeless = {};     // of a state whose chance is 0, such as one that is never left
  double slack = 1;        // times the tolerance, for the chance

  // How much better the first is at one rank; 0 if they differ by less than this share of their size.
  double lead(Worth::Rank rank, const Worth& first, const Worth& second, double tolerance) const;
};

struct BestPlay {
  Preference preference = {};
  double tolerance = 1e-12;
  std::vector<Worth> worths = {};      // by state
  std::vector<bool> is_on_cycle = {};  // likewise

  double lead(Worth::Rank rank, const Worth& first, const Worth& second) const;
  // Sets `best` to the places of the options that best play takes, evenly.
  void find_best(std::span<const Worth> options, std::vector<std::uint32_t>& best) const;
  // The same for the branches of a choice, whose worths it leaves in `options`.
  void weigh(std::span<const Branch> branches, std::vector<Worth>& options,
             std::vector<std::uint32_t>& best) const;
};

// `worth_at` is asked for each state without transitions. Throws Error for a part that is too large to solve.
BestPlay solve_choices(const MarkovChain& process, const std::function<Worth(std::uint32_t)>& worth_at,
                       const Preference& preference);

}  // namespace oddsmith::stats
