// What practice has seldom seen. A scout makes for that, and so comes upon wins that random play would miss.
#pragma once

#include "oddsmith/players/learned/network.h"

namespace oddsmith::players::learned {

// It counts how often each input was met at each point, and beside the state's rarest input. So one who has
// found a key tries it in every room.
class Curiosity {
 public:
  explicit Curiosity(std::size_t row_count) : row_counts_(row_count) {}

  // From 0 to 1: about one over the root of the lowest of its counts.
  float novelty(std::uint32_t point, std::span<const Input> inputs) const {
    float rarity = 0;
    for_each_slot(point, inputs, [&](std::size_t slot) { rarity += 1 / (4 + counts_[slot]); });
    return std::sqrt(rarity / (1 + rarity));
  }

  void count(std::uint32_t point, std::span<const Input> inputs) {
    for_each_slot(point, inputs, [this](std::size_t slot) { ++counts_[slot]; });
    for (const Input& input : inputs) ++row_counts_[input.row];
  }

 private:
  static constexpr int slot_bits = 18;

  template <class Visit>
  void for_each_slot(std::uint32_t point, std::span<const Input> inputs, const Visit& visit) const {
    const auto visit_beside = [&](std::uint64_t company) {
      const std::uint64_t first = SplitMix64(company)() >> (64 - slot_bits);
      visit(first);
      for (const Input& input : inputs) visit((first + 1 + input.row) % (1U << slot_bits));
    };
    visit_beside(point);
    if (inputs.empty()) return;
    visit_beside(~std::uint64_t{
        std::ranges::min(inputs, {}, [this](Input input) { return row_counts_[input.row]; }).row});
  }

  std::vector<float> row_counts_, counts_ = std::vector<float>(1U << slot_bits);
};

}  // namespace oddsmith::players::learned
