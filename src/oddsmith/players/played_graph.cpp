#include "oddsmith/players/played_graph.h"

#include <algorithm>

namespace oddsmith::players {
namespace {

using stats::Branch;
using stats::Transition;

constexpr threads::Outcome beyond_the_search = {threads::Outcome::Kind::loopybooby, threads::start_verb - 1};

class PlayedGraph {
 public:
  PlayedGraph(const stats::MarkovChain& process, const stats::BestPlay& play, double skill)
      : process_(process), play_(play) {
    constexpr std::uint32_t unmet = ~0U;
    std::vector<std::uint32_t> numbers(process.size(), unmet);
    numbers[0] = 0;
    std::vector<Transition> steps;
    const auto follow = [&](const Branch& branch, double share) {
      for (const Transition& step : branch.steps) {
        if (numbers[step.to] == unmet) {
          numbers[step.to] = static_cast<std::uint32_t>(originals_.size());
          originals_.push_back(step.to);
          parents_.push_back(static_cast<std::uint32_t>(chain_.size()));
        }
        steps.push_back({numbers[step.to], stats::ChoiceLabel::of(step.label).length, step.chance * share});
      }
    };
    for (; chain_.size() < originals_.size(); chain_.add_state(steps)) {
      steps.clear();
      for_each_weighed_choice(chain_.size(), [&](std::span<const Branch> branches) {
        const double at_random = (1 - skill) / static_cast<double>(branches.size());
        for (std::uint32_t i = 0; i < branches.size(); ++i) {
          const double share = at_random + (is_best(i) ? skill / static_cast<double>(best_.size()) : 0);
          if (share > 0) follow(branches[i], branches.size() == 1 ? 1 : share);
        }
      });
    }
  }

  threads::StateGraph seen_through(const threads::StateGraph& whole) {
    no_values_.clear();
    for (std::vector<stats::Mass> none; no_values_.size() < whole.measures * sizeof(std::uint32_t);)
      threads::append_measure(no_values_, none);
    return {chain_,
            parents_,
            whole.measures,
            [&](std::uint32_t state) {
              return originals_[state] < whole.chain.size() ? whole.end_at(originals_[state])
                                                            : threads::End{beyond_the_search, no_values_};
            },
            [&](std::uint32_t from, std::uint32_t to) {
              return whole.events_between(originals_[from], originals_[to]);
            },
            [&](std::span<const std::uint32_t> states) {
              std::vector<std::uint32_t> originals;
              for (const std::uint32_t state : states) originals.push_back(originals_[state]);
              std::ranges::sort(originals);
              return whole.verbs_within(originals);
            },
            whole.routes_go_on};
  }

  threads::Advice advice(const std::vector<double>& visits, const threads::Aim& aim,
                         std::size_t option_count) {
    using Rank = stats::Worth::Rank;
    threads::AdviceLedger ledger(option_count);
    std::vector<threads::AdviceLedger::Entry> entries;
    for (std::size_t state = 0; state < chain_.size(); ++state) {
      for_each_weighed_choice(state, [&](std::span<const Branch> branches) {
        if (branches.size() < 2 || visits[state] == 0) return;
        double chance = 0;
        for (const Transition& step : branches[0].steps) chance += step.chance;
        entries.clear();
        for (std::uint32_t i = 0; i < branches.size(); ++i) {
          const double less_chance = play_.lead(Rank::chance, worths_[best_[0]], worths_[i]);
          const double less_value = play_.lead(Rank::value, worths_[best_[0]], worths_[i]);
          const double loss = aim.subject.measure || less_chance <= 0 ? less_value : less_chance;
          // In a loop, an option that only keeps the best in view may never get there.
          const bool may_stall = play_.preference.wants_most && play_.is_on_cycle[originals_[state]];
          const bool is_as_good = is_best(i) || (less_chance <= 0 && less_value <= 0 && !may_stall);
          entries.push_back({branches[i].option - 1, std::max(loss, 0.0) / chance, is_best(i), is_as_good});
        }
        ledger.add(visits[state] * chance, entries);
      });
    }
    return ledger.advice();
  }

 private:
  // It sets `worths_` and `best_` for each.
  template <class Visitor>
  void for_each_weighed_choice(std::size_t state, const Visitor& visitor) {
    stats::for_each_choice(process_.from(originals_[state]), scratch_, [&](std::span<const Branch> branches) {
      play_.weigh(branches, worths_, best_);
      visitor(branches);
    });
  }

  bool is_best(std::uint32_t option) const { return std::ranges::binary_search(best_, option); }

  const stats::MarkovChain& process_;
  const stats::BestPlay& play_;
  stats::MarkovChain chain_;
  std::vector<std::uint32_t> originals_ = {0}, parents_ = {0};
  std::string no_values_;

  std::vector<Branch> scratch_;
  std::vector<stats::Worth> worths_;
  std::vector<std::uint32_t> best_;
};

}  // namespace

Played played_out(const threads::StateGraph& graph, const stats::MarkovChain& process,
                  const stats::BestPlay& play, const threads::Aim& aim, std::size_t option_count) {
  PlayedGraph played(process, play, aim.skill);
  std::vector<double> visits;
  Played result = {threads::solve(played.seen_through(graph), &visits)};
  result.solution.states = graph.chain.size();
  result.solution.advice = played.advice(visits, aim, option_count);
  std::vector<threads::Fate>& fates = result.solution.fates;
  if (const auto beyond = std::ranges::find(fates, beyond_the_search, &threads::Fate::outcome);
      beyond != fates.end()) {
    result.unfollowed = beyond->probability;
    fates.erase(beyond);
  }
  return result;
}

}  // namespace oddsmith::players
