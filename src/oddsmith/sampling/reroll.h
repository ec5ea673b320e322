// Weighted choice that rolls again while the item is among the last few drawn, and keeps the last roll
// whatever it is (as in Tetris: The Grand Master). A draw is O(tries × history). The history starts empty.
//
//   auto pieces = *Reroll::make({1, 1, 1, 1, 1, 1, 1}, {/*history=*/4, /*tries=*/6});
//   const std::size_t piece = pieces.draw(random);
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "oddsmith/sampling/weighted.h"

namespace oddsmith::sampling {

struct RerollRules {
  std::size_t history = 4;  // how many draws are remembered
  std::size_t tries = 4;    // the most rolls for one draw, counting the first
};

class Reroll {
 public:
  using State = std::vector<std::uint64_t>;  // the history, newest first; 0 is nothing, i + 1 is item i

  static constexpr std::size_t max_setting = 1000;

  static Result<Reroll> make(Weights weights, RerollRules rules = {}, double temperature = 1) {
    for (const auto& [name, value] :
         {std::pair("history", rules.history), {"number of tries", rules.tries}}) {
      if (value >= 1 && value <= max_setting) continue;
      return bad_value(name, static_cast<double>(value), "is not from 1 to 1,000");
    }
    auto items = Weighted::make(std::move(weights), temperature);
    if (!items) return items.error();
    return Reroll(*std::move(items), rules);
  }

  template <class Generator>
  std::size_t draw(Generator& generator) {
    std::size_t item = items_.draw(generator);
    for (std::size_t tried = 1; tried < tries_ && is_recent(item); ++tried) item = items_.draw(generator);
    std::copy_backward(history_.begin(), history_.end() - 1, history_.end());
    history_.front() = item + 1;
    return item;
  }

  State state() const { return history_; }
  [[nodiscard]] bool set_state(const State& history) {
    if (history.size() != history_.size()) return false;
    if (*std::max_element(history.begin(), history.end()) > items_.size()) return false;
    history_ = history;
    return true;
  }

 private:
  Reroll(Weighted items, RerollRules rules)
      : items_(std::move(items)), history_(rules.history), tries_(rules.tries) {}

  bool is_recent(std::size_t item) const {
    return std::find(history_.begin(), history_.end(), item + 1) != history_.end();
  }

  Weighted items_;
  State history_;
  std::size_t tries_;
};

}  // namespace oddsmith::sampling
