// Weighted choice whose weights change: a draw and an update are each O(log n), with no allocation.
//
//   auto spawns = *DynamicWeighted::make({5, 3, 1});
//   if (const auto error = spawns.set_weight(2, 4.5)) complain(error->message());
//   const std::size_t item = spawns.draw(random);
#pragma once

#include <cstdint>
#include <cstring>
#include <optional>
#include <vector>

#include "oddsmith/sampling/weight_tree.h"
#include "oddsmith/sampling/weights.h"

namespace oddsmith::sampling {

class DynamicWeighted {
 public:
  using State = std::vector<std::uint64_t>;  // the bits of each weight

  static Result<DynamicWeighted> make(Weights weights) {
    if (auto error = check_weights(weights.values)) return *error;
    return DynamicWeighted(std::move(weights.values));
  }

  std::size_t size() const { return tree_.weights().size(); }
  double weight(std::size_t item) const { return tree_.weights()[item]; }
  double total() const { return tree_.total(); }

  // A refused update changes nothing.
  [[nodiscard]] std::optional<Error> set_weight(std::size_t item, double value) {
    if (item >= size()) return Error{"there is no such item", item};
    if (auto error = check_weight(item, value)) return error;
    if (value == 0 && weight(item) > 0 && tree_.drawable() == 1)
      return Error{"every weight would be 0", item};
    tree_.set(item, value);
    return std::nullopt;
  }

  template <class Generator>
  std::size_t draw(Generator& generator) const {
    return tree_.draw(generator);
  }

  State state() const {
    State words(size());
    std::memcpy(words.data(), tree_.weights().data(), size() * sizeof(double));
    return words;
  }

  [[nodiscard]] bool set_state(const State& words) {
    if (words.size() != size()) return false;
    std::vector<double> weights(size());
    std::memcpy(weights.data(), words.data(), size() * sizeof(double));
    if (check_weights(weights)) return false;
    tree_ = detail::WeightTree(std::move(weights));
    return true;
  }

 private:
  explicit DynamicWeighted(std::vector<double> weights) : tree_(std::move(weights)) {}

  detail::WeightTree tree_;
};

}  // namespace oddsmith::sampling
