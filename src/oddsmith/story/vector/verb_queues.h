// The tickets that wait for each verb at one step.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "oddsmith/formula/machine.h"

namespace oddsmith::story::vector {

// All tickets lie in one array, as runs that are chained by verb, so memory does not grow with the verbs.
class VerbQueues {
 public:
  VerbQueues(std::size_t verbs, std::size_t tickets)
      : tickets_(tickets + formula::padding), latest_run_(verbs, none) {}

  // Where to write tickets before add() takes them.
  std::uint32_t* end() { return tickets_.data() + size_; }

  void add(int verb, const std::uint32_t* first, std::uint32_t count) {
    if (latest_run_[verb] == none) verbs_.push_back(verb);
    const auto begin = static_cast<std::uint32_t>(first - tickets_.data());
    runs_.push_back({begin, count, latest_run_[verb]});
    latest_run_[verb] = static_cast<std::uint32_t>(runs_.size() - 1);
    size_ = std::max(size_, begin + count);
  }

  // Those that have tickets.
  std::span<const int> verbs() const { return verbs_; }

  // Returns how many it copied.
  std::uint32_t copy(int verb, std::uint32_t* out) const {
    std::uint32_t count = 0;
    for (std::uint32_t run = latest_run_[verb]; run != none; run = runs_[run].earlier) {
      std::copy_n(tickets_.data() + runs_[run].begin, runs_[run].count, out + count);
      count += runs_[run].count;
    }
    return count;
  }

  void clear() {
    for (const int verb : verbs_) latest_run_[verb] = none;
    verbs_.clear();
    runs_.clear();
    size_ = 0;
  }

 private:
  static constexpr std::uint32_t none = ~0U;
  struct Run {
    std::uint32_t begin, count, earlier;
  };

  std::vector<std::uint32_t> tickets_;
  std::vector<std::uint32_t> latest_run_;
  std::vector<Run> runs_;
  std::vector<int> verbs_;
  std::uint32_t size_ = 0;
};

}  // namespace oddsmith::story::vector
