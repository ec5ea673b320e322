// Weighted drawing without replacement: an item that is drawn stays out until the urn is refilled.
// A draw is O(log n), a refill O(log n) for each item that is out, and neither allocates.
//
//   auto rewards = *Urn::make({70, 25, 5, 1});
//   for (int offer = 0; offer < 3; ++offer) show(rewards.draw(random));
//   rewards.refill();
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "oddsmith/sampling/weight_tree.h"
#include "oddsmith/sampling/weights.h"

namespace oddsmith::sampling {

class Urn {
 public:
  using State = std::vector<std::uint64_t>;  // the items that are out, in rising order

  static Result<Urn> make(Weights weights) {
    if (auto error = check_weights(weights.values)) return *error;
    return Urn(std::move(weights.values));
  }

  // Items of weight 0 are never in the urn.
  std::size_t remaining() const { return tree_.drawable(); }

  // An empty urn refills itself first.
  template <class Generator>
  std::size_t draw(Generator& generator) {
    if (remaining() == 0) refill();
    const std::size_t item = tree_.draw(generator);
    take_out(item);
    return item;
  }

  void refill() {
    for (; out_count_ > 0; --out_count_) tree_.set(out_[out_count_ - 1].item, out_[out_count_ - 1].weight);
  }

  State state() const {
    State items;
    for (std::size_t i = 0; i < out_count_; ++i) items.push_back(out_[i].item);
    std::sort(items.begin(), items.end());
    return items;
  }

  [[nodiscard]] bool set_state(const State& items) {
    Urn restored = *this;
    restored.refill();
    for (const std::uint64_t word : items) {
      const auto item = static_cast<std::size_t>(word);
      if (word >= out_.size() || restored.tree_.weights()[item] == 0) return false;
      restored.take_out(item);
    }
    *this = std::move(restored);
    return true;
  }

 private:
  struct Taken {
    std::size_t item;
    double weight;
  };

  explicit Urn(std::vector<double> weights) : out_(weights.size()), tree_(std::move(weights)) {}

  void take_out(std::size_t item) {
    out_[out_count_++] = {item, tree_.weights()[item]};
    tree_.set(item, 0);
  }

  std::vector<Taken> out_;
  std::size_t out_count_ = 0;
  detail::WeightTree tree_;
};

}  // namespace oddsmith::sampling
