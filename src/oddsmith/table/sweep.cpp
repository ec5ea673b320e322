#include "oddsmith/table/sweep.h"

#include <algorithm>
#include <map>
#include <mutex>
#include <numeric>

#include "oddsmith/base/error.h"
#include "oddsmith/table/lane_boards.h"

namespace oddsmith::table {
namespace {

constexpr std::uint64_t block_starts = 512;

void check_sweep(const SweepRequest& request, parallel::Range starts) {
  const auto within = [](std::uint64_t value, std::uint64_t most, const char* what) {
    if (value >= 1 && value <= most) return;
    throw Error("a sweep takes 1 to {} {}, not {}", most, what, value);
  };
  within(request.size.cells(), max_sweep_cells, "cells a board");
  within(request.rules.size(), max_sweep_rules, "rule settings");
  within(request.generations, max_sweep_generations, "generations");
  if (starts.size() != 0) within(starts.size(), max_sweep_starts, "starts");
  std::ranges::for_each(request.rules, check_rule);
}

// Holds back a block of starts until every rule has run it, so that a cancelled sweep is a smaller sweep.
class BlockCollector {
 public:
  explicit BlockCollector(std::size_t rules) : total_{0, std::vector<RuleTally>(rules)} {}

  void add(parallel::Range block, std::size_t rule, const RuleTally& tally) {
    const std::scoped_lock lock(mutex_);
    auto& [rules_done, result] = pending_[block.begin];
    result.starts = block.size();
    result.tallies.resize(total_.tallies.size());
    result.tallies[rule] = tally;
    if (++rules_done < total_.tallies.size()) return;
    total_.merge(result);
    pending_.erase(block.begin);
  }

  const SweepResult& total() const { return total_; }

 private:
  std::mutex mutex_;
  std::map<std::uint64_t, std::pair<std::size_t, SweepResult>> pending_;
  SweepResult total_;
};

}  // namespace

void RuleTally::add(std::uint64_t start, Fate fate, std::uint64_t lifetime) {
  FateTally& tally = fates[static_cast<std::size_t>(fate)];
  ++tally.count;
  tally.example = std::min(tally.example, start);
  lifetimes += lifetime;
}

void RuleTally::merge(const RuleTally& other) {
  for (std::size_t i = 0; i < fates.size(); ++i) {
    fates[i].count += other.fates[i].count;
    fates[i].example = std::min(fates[i].example, other.fates[i].example);
  }
  lifetimes += other.lifetimes;
  longest_cycle = std::max(longest_cycle, other.longest_cycle);
}

void SweepResult::merge(const SweepResult& other) {
  if (tallies.empty()) tallies.resize(other.tallies.size());
  if (!other.tallies.empty() && other.tallies.size() != tallies.size())
    throw Error("sweeps of different rules cannot be merged");
  starts += other.starts;
  for (std::size_t i = 0; i < other.tallies.size(); ++i) tallies[i].merge(other.tallies[i]);
}

std::vector<Rule> rule_grid(const std::vector<std::uint8_t>& shifts, const std::vector<std::uint8_t>& hots,
                            const std::vector<std::uint8_t>& explodes) {
  std::vector<Rule> rules;
  for (const std::uint8_t shift : shifts) {
    for (const std::uint8_t hot : hots) {
      for (const std::uint8_t explode : explodes) rules.push_back({explode, hot, shift});
    }
  }
  return rules;
}

SweepResult sweep(const SweepRequest& request, parallel::Range starts, const parallel::Control& control) {
  const StartCells start_cells = start_cells_for(request.size, request.start_cells);
  check_sweep(request, starts);
  const std::uint64_t rules = request.rules.size();
  const std::uint64_t blocks = (starts.size() + block_starts - 1) / block_starts;
  BlockCollector collector(rules);
  parallel::run_workers({0, blocks * rules}, 1, control, [&](parallel::Chunks& items) {
    LaneBoards boards(request, start_cells);
    while (const auto item = items.next()) {
      const std::uint64_t first = starts.begin + item->begin / rules * block_starts;
      const parallel::Range block{first, first + std::min(block_starts, starts.end - first)};
      const std::size_t rule = item->begin % rules;
      collector.add(block, rule, boards.run(request.rules[rule], block));
    }
  });
  return collector.total();
}

std::vector<std::size_t> ranking(const SweepResult& result) {
  std::vector<std::size_t> order(result.tallies.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater{}, [&](std::size_t rule) {
    return std::pair(result.tallies[rule][Fate::lives].count, result.tallies[rule].lifetimes);
  });
  return order;
}

}  // namespace oddsmith::table
