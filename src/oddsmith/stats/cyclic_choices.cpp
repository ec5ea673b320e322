#include "oddsmith/stats/cyclic_choices.h"

#include <algorithm>

#include "oddsmith/base/error.h"
#include "oddsmith/stats/absorption.h"

namespace oddsmith::stats {
namespace {

using Rank = Worth::Rank;

// It takes the ranks in turn, each among the moves that are best at those before it. A pick changes only for
// a real gain, and that never closes a loop: so once the picks get out of the part, they always do.
class CyclicPart {
 public:
  CyclicPart(const MarkovChain& process, std::span<const std::uint32_t> states, BestPlay& play)
      : play_(play), size_(static_cast<std::uint32_t>(states.size())), is_settled_(size_) {
    std::vector<Branch> scratch;
    for (std::uint32_t state = 0; state < size_; ++state) {
      for_each_choice(process.from(states[state]), scratch, [&](std::span<const Branch> branches) {
        const auto first = static_cast<std::uint32_t>(moves_.size());
        for (const Branch& branch : branches) add_move(branch.steps, states);
        forks_.push_back({state, first, static_cast<std::uint32_t>(moves_.size()), first});
      });
      fork_ends_.push_back(static_cast<std::uint32_t>(forks_.size()));
    }
  }

  std::vector<Worth> solve() {
    if (!play_.preference.wants_most) settle_where_nothing_need_count();
    // Looking ahead from nothing finds a policy that gets somewhere soon, whose system is well conditioned.
    std::vector<Worth> worths(size_);
    improve(worths, Rank::chance);
    worths.assign(size_, {});
    iterate(worths, Rank::chance);
    for (std::uint32_t state = 0; state < size_; ++state) {
      is_settled_[state] = worths[state].chance == 0;
      if (is_settled_[state]) worths[state] = play_.preference.hopeless;
    }
    allow_only_ties(worths, Rank::chance);
    iterate(worths, Rank::value);
    allow_only_ties(worths, Rank::value);
    iterate(worths, Rank::delay);
    return worths;
  }

 private:
  struct Move {
    std::uint32_t first, end;  // of its steps within the part
    double leaving = 0;
    Worth outside = {};  // summed over the steps that leave
    bool is_allowed = true;
  };
  struct Fork {
    std::uint32_t state, first, end, pick;  // the last three are moves
  };

  void add_move(MarkovChain::Row steps, std::span<const std::uint32_t> states) {
    Move move = {static_cast<std::uint32_t>(steps_.size()), 0};
    for (const Transition& step : steps) {
      const std::uint32_t length = ChoiceLabel::of(step.label).length;
      const auto place = std::ranges::lower_bound(states, step.to);
      if (place != states.end() && *place == step.to) {
        steps_.push_back({static_cast<std::uint32_t>(place - states.begin()), length, step.chance});
      } else {
        move.leaving += step.chance;
        move.outside.add(play_.worths[step.to], step.chance, length);
      }
    }
    move.end = static_cast<std::uint32_t>(steps_.size());
    moves_.push_back(move);
  }

  std::span<const Transition> steps_of(const Move& move) const {
    return std::span(steps_).subspan(move.first, move.end - move.first);
  }
  std::span<Fork> forks_of(std::uint32_t state) {
    return std::span(forks_).subspan(fork_ends_[state], fork_ends_[state + 1] - fork_ends_[state]);
  }

  Worth worth_of(const Move& move, const std::vector<Worth>& worths) const {
    Worth worth = move.outside;
    for (const Transition& step : steps_of(move)) worth.add(worths[step.to], step.chance, step.label);
    return worth;
  }

  void allow_only_ties(const std::vector<Worth>& worths, Rank rank) {
    for (const Fork& fork : forks_) {
      const Worth best = worth_of(moves_[fork.pick], worths);
      for (Move& move : std::span(moves_).subspan(fork.first, fork.end - fork.first))
        move.is_allowed = move.is_allowed && play_.lead(rank, best, worth_of(move, worths)) <= 0;
    }
  }

  // Going round for ever has no chance, which no single step can show. From the other states every walk
  // leaves.
  void settle_where_nothing_need_count() {
    std::vector<std::vector<std::pair<std::uint32_t, std::uint32_t>>> leading_to(size_);  // fork and move
    std::vector<std::uint32_t> free_moves(forks_.size()), paying;
    std::vector<bool> pays(moves_.size());
    is_settled_.flip();
    const auto make_pay = [&](std::uint32_t fork, std::uint32_t move) {
      if (pays[move]) return;
      pays[move] = true;
      if (--free_moves[fork] > 0 || !is_settled_[forks_[fork].state]) return;
      is_settled_[forks_[fork].state] = false;
      paying.push_back(forks_[fork].state);
    };
    for (std::uint32_t fork = 0; fork < forks_.size(); ++fork) {
      free_moves[fork] = forks_[fork].end - forks_[fork].first;
      for (std::uint32_t move = forks_[fork].first; move < forks_[fork].end; ++move) {
        for (const Transition& step : steps_of(moves_[move])) leading_to[step.to].emplace_back(fork, move);
        if (moves_[move].outside.chance > 0) make_pay(fork, move);
      }
    }
    while (!paying.empty()) {
      const std::uint32_t state = paying.back();
      paying.pop_back();
      for (const auto& [fork, move] : leading_to[state]) make_pay(fork, move);
    }
  }

  // Gauss-Seidel in both directions carries an improvement far, for less than one more system would cost.
  // Returns whether any pick has changed.
  bool improve(std::vector<Worth>& worths, Rank rank) {
    constexpr int most_sweeps = 32;
    int sweeps = 0;
    for (bool has_changed = true; has_changed && sweeps < most_sweeps; sweeps += has_changed ? 1 : 0) {
      has_changed = false;
      for (std::uint32_t i = 0; i < size_; ++i) {
        const std::uint32_t state = sweeps % 2 == 0 ? size_ - 1 - i : i;
        if (is_settled_[state]) continue;
        Worth worth;
        for (Fork& fork : forks_of(state)) {
          const std::uint32_t before = fork.pick;
          worth.add(pick_again(fork, worths, rank), 1, 0);
          has_changed = has_changed || fork.pick != before;
        }
        if (rank != Rank::chance) worth.chance = worths[state].chance;
        worths[state] = worth;
      }
    }
    return sweeps > 0;
  }

  Worth pick_again(Fork& fork, const std::vector<Worth>& worths, Rank rank) const {
    Worth best = worth_of(moves_[fork.pick], worths);
    for (std::uint32_t move = fork.first; move < fork.end; ++move) {
      if (move == fork.pick || !moves_[move].is_allowed) continue;
      const Worth worth = worth_of(moves_[move], worths);
      if (play_.preference.lead(rank, worth, best, play_.tolerance / 10) <= 0) continue;
      best = worth;
      fork.pick = move;
    }
    return best;
  }

  // Its last state is all that lies outside.
  MarkovChain chain_of_picks() {
    MarkovChain picked;
    std::vector<Transition> steps;
    for (std::uint32_t state = 0; state < size_; ++state) {
      steps.clear();
      for (const Fork& fork : is_settled_[state] ? std::span<Fork>() : forks_of(state)) {
        const Move& move = moves_[fork.pick];
        std::ranges::copy(steps_of(move), std::back_inserter(steps));
        if (move.leaving > 0) steps.push_back({.to = size_, .chance = move.leaving});
      }
      picked.add_state(steps);
    }
    picked.add_state({});
    return picked;
  }

  // Works out one rank's amounts under the picks. False if they go round for ever where they need not.
  bool evaluate(std::vector<Worth>& worths, Rank rank) {
    const MarkovChain picked = chain_of_picks();
    const Absorption absorption(picked);
    const auto sum_up = [&](double Worth::* amount) {
      for (std::uint32_t state = 0; state < size_; ++state) {
        if (!is_settled_[state]) worths[state].*amount = 0;
      }
      std::vector<double> sums(size_ + 1);
      for (const Fork& fork : forks_) sums[fork.state] += worth_of(moves_[fork.pick], worths).*amount;
      if (std::ranges::max(sums) == 0) return;
      sums = absorption.gather(std::move(sums));
      for (std::uint32_t state = 0; state < size_; ++state) {
        if (!is_settled_[state]) worths[state].*amount = sums[state];
      }
    };
    sum_up(rank == Rank::chance ? &Worth::chance : rank == Rank::value ? &Worth::gain : &Worth::delay);
    if (rank == Rank::value) sum_up(&Worth::cost);
    return rank == Rank::chance || std::ranges::all_of(absorption.traps(), [&](const auto& trap) {
             return picked.from(trap[0]).empty();
           });
  }

  // Where rounding passes for a gain, it raises the tolerance.
  void iterate(std::vector<Worth>& worths, Rank rank) {
    constexpr int most_rounds = 10'000, most_idle_rounds = 16;
    constexpr double loosest = 1e-8, plain_gap = 1e-9, lost_in_underflow = 1e-290;
    const auto is_no_worse = [&](const Worth& now, const Worth& earlier) {
      return play_.preference.lead(rank, earlier, now, plain_gap) <= lost_in_underflow;
    };
    evaluate(worths, rank);
    for (int round = 0, idle_rounds = 0; round < most_rounds && play_.tolerance < loosest; ++round) {
      const std::vector<Fork> before = forks_;
      std::vector<Worth> next = worths;
      if (!improve(next, rank)) return;
      next = worths;
      const bool gets_out = evaluate(next, rank);
      idle_rounds = std::ranges::equal(worths, next, is_no_worse) ? idle_rounds + 1 : 0;
      if (gets_out && std::ranges::equal(next, worths, is_no_worse) && idle_rounds < most_idle_rounds) {
        worths = std::move(next);
      } else {
        forks_ = before;
        play_.tolerance *= 10;
        idle_rounds = 0;
      }
    }
    throw Error("the choices among {} states that all lead to each other are too close to solve", size_);
  }

  BestPlay& play_;
  std::uint32_t size_;
  std::vector<Transition> steps_;
  std::vector<Move> moves_;
  std::vector<Fork> forks_;
  std::vector<std::uint32_t> fork_ends_ = {0};  // by state
  std::vector<bool> is_settled_;                // its chance is 0
};

}  // namespace

void solve_cyclic_part(const MarkovChain& process, std::span<const std::uint32_t> states, BestPlay& play) {
  const std::vector<Worth> worths = CyclicPart(process, states, play).solve();
  for (std::size_t i = 0; i < states.size(); ++i) play.worths[states[i]] = worths[i];
}

}  // namespace oddsmith::stats
