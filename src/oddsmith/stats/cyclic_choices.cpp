#include "oddsmith/stats/cyclic_choices.h"

#include <algorithm>

#include "oddsmith/base/error.h"
#include "oddsmith/stats/absorption.h"

namespace oddsmith::stats {
namespace {

// It first finds the best payoffs, and then the least delays among the options that keep those.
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

  std::vector<double> best_payoffs() {
    if (!play_.wants_most) settle_where_nothing_need_be_paid();
    std::vector<double> payoffs(size_);
    // Looking ahead from nothing finds a policy that gets somewhere soon, whose system is well conditioned.
    improve(payoffs, {&Worth::payoff, play_.wants_most}, play_.tolerance / 10);
    return iterate({&Worth::payoff, play_.wants_most}, play_.tolerance);
  }

  std::vector<double> least_delays(const std::vector<double>& payoffs) {
    for (std::uint32_t state = 0; state < size_; ++state) is_settled_[state] = payoffs[state] == 0;
    for (const Fork& fork : forks_) {
      const double best = gain_of(moves_[fork.pick], &Worth::payoff, payoffs);
      for (Move& move : std::span(moves_).subspan(fork.first, fork.end - fork.first))
        move.is_allowed = play_.loss(gain_of(move, &Worth::payoff, payoffs), best) == 0;
    }
    for (Move& move : moves_) {
      for (const Transition& step : steps_of(move))
        move.outside.delay += step.chance * step.label * payoffs[step.to];
    }
    double tolerance = 1e-10;
    return iterate({&Worth::delay, false}, tolerance);
  }

 private:
  struct Move {
    std::uint32_t first, end;  // of its steps within the part
    double leaving = 0;
    Worth outside = {};  // all of its worth that does not wait on the part's own values
    bool is_allowed = true;
  };
  struct Fork {
    std::uint32_t state, first, end, pick;  // the last three are moves
  };
  struct Goal {
    double Worth::* amount;
    bool wants_most;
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

  double gain_of(const Move& move, double Worth::* amount, const std::vector<double>& values) const {
    double gain = move.outside.*amount;
    for (const Transition& step : steps_of(move)) gain += step.chance * values[step.to];
    return gain;
  }

  // Going round for ever pays nothing, which no single step can show. From the other states every walk
  // leaves.
  void settle_where_nothing_need_be_paid() {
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
        if (moves_[move].outside.payoff > 0) make_pay(fork, move);
      }
    }
    for (std::size_t next = 0; next < paying.size(); ++next) {
      for (const auto& [fork, move] : leading_to[paying[next]]) make_pay(fork, move);
    }
  }

  // Gauss-Seidel in both directions carries an improvement far, for less than one more system would cost.
  // Returns whether any pick has changed.
  bool improve(std::vector<double>& values, const Goal& goal, double margin) {
    constexpr int most_sweeps = 32;
    int sweeps = 0;
    for (bool has_changed = true; has_changed && sweeps < most_sweeps; sweeps += has_changed ? 1 : 0) {
      has_changed = false;
      for (std::uint32_t i = 0; i < size_; ++i) {
        const std::uint32_t state = sweeps % 2 == 0 ? size_ - 1 - i : i;
        if (is_settled_[state]) continue;
        double value = 0;
        for (Fork& fork : forks_of(state)) {
          const std::uint32_t before = fork.pick;
          value += pick_again(fork, values, goal, margin);
          has_changed = has_changed || fork.pick != before;
        }
        values[state] = value;
      }
    }
    return sweeps > 0;
  }

  // Only a real gain changes the pick, or it might change to a move that only goes round.
  double pick_again(Fork& fork, const std::vector<double>& values, const Goal& goal, double margin) const {
    double best = gain_of(moves_[fork.pick], goal.amount, values);
    for (std::uint32_t move = fork.first; move < fork.end; ++move) {
      if (move == fork.pick || !moves_[move].is_allowed) continue;
      const double gain = gain_of(moves_[move], goal.amount, values);
      if (goal.wants_most ? gain <= best * (1 + margin) : gain >= best * (1 - margin)) continue;
      best = gain;
      fork.pick = move;
    }
    return best;
  }

  std::vector<double> values_of_picks(const Goal& goal) {
    MarkovChain picked;
    std::vector<double> gains(size_ + 1);
    std::vector<Transition> steps;
    for (std::uint32_t state = 0; state < size_; ++state) {
      steps.clear();
      for (const Fork& fork : is_settled_[state] ? std::span<Fork>() : forks_of(state)) {
        const Move& move = moves_[fork.pick];
        std::ranges::copy(steps_of(move), std::back_inserter(steps));
        if (move.leaving > 0) steps.push_back({.to = size_, .chance = move.leaving});
        gains[state] += move.outside.*goal.amount;
      }
      picked.add_state(steps);
    }
    picked.add_state({});
    return Absorption(picked).gather(std::move(gains));
  }

  // Where rounding passes for a gain, it raises the tolerance.
  std::vector<double> iterate(const Goal& goal, double& tolerance) {
    constexpr int most_rounds = 10'000, most_idle_rounds = 16;
    constexpr double loosest = 1e-8;
    const auto is_no_worse = [&goal](double now, double earlier) {
      return (goal.wants_most ? earlier - now : now - earlier) <= 1e-9 * earlier + 1e-290;
    };
    std::vector<double> values = values_of_picks(goal);
    for (int round = 0, idle_rounds = 0; round < most_rounds && tolerance < loosest; ++round) {
      const std::vector<Fork> before = forks_;
      if (std::vector<double> ahead = values; !improve(ahead, goal, tolerance / 10)) return values;
      std::vector<double> next = values_of_picks(goal);
      idle_rounds = std::ranges::equal(values, next, is_no_worse) ? idle_rounds + 1 : 0;
      if (std::ranges::equal(next, values, is_no_worse) && idle_rounds < most_idle_rounds) {
        values = std::move(next);
      } else {
        forks_ = before;
        tolerance *= 10;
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
  std::vector<bool> is_settled_;                // its value is 0
};

}  // namespace

void solve_cyclic_part(const MarkovChain& process, std::span<const std::uint32_t> states, BestPlay& play) {
  CyclicPart part(process, states, play);
  const std::vector<double> payoffs = part.best_payoffs(), delays = part.least_delays(payoffs);
  for (std::size_t i = 0; i < states.size(); ++i) play.worths[states[i]] = {payoffs[i], delays[i]};
}

}  // namespace oddsmith::stats
