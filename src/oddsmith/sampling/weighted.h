// Weighted choice in O(1) by Walker's alias method (1977), built in O(n) in whole numbers so that no
// rounding can give a zero weight a chance. A draw is one 64-bit word, one multiplication and one 8-byte
// load, with no branch. Each chance is right to within 2^-50; one under 2^-64 is never drawn.
//
//   const auto loot = *Weighted::make({70, 25, 5}, /*temperature=*/2);
//   const std::size_t item = loot.draw(random);
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "oddsmith/random/bits.h"
#include "oddsmith/random/uniform.h"
#include "oddsmith/sampling/save.h"
#include "oddsmith/sampling/weights.h"

namespace oddsmith::sampling {

class Weighted : public Stateless {
 public:
  static Result<Weighted> make(Weights weights, double temperature = 1) {
    const auto chances = probabilities(std::move(weights), temperature);
    if (!chances) return chances.error();
    return Weighted(*chances);
  }

  std::size_t size() const { return columns_.size(); }

  template <class Generator>
  std::size_t draw(Generator& generator) const {
    const auto [own, height] = detail::multiply_wide(uniform_word64(generator), columns_.size());
    const std::uint64_t column = columns_[static_cast<std::size_t>(own)];
    // Written as a mask because compilers turn ?: into a branch that cannot be predicted.
    const std::uint64_t takes_alias = 0 - std::uint64_t{height <= (column | alias_mask_)};
    return static_cast<std::size_t>(own ^ ((own ^ column) & alias_mask_ & takes_alias));
  }

 private:
  explicit Weighted(const std::vector<double>& chances) : columns_(chances.size()) {
    int alias_bits = 1;
    while ((size() >> alias_bits) != 0) ++alias_bits;
    alias_mask_ = (std::uint64_t{1} << alias_bits) - 1;
    const std::uint64_t capacity = std::uint64_t{1} << (64 - alias_bits);
    std::vector<std::uint64_t> units = whole_units(chances, capacity * size());

    // Items short of a column stack up from the front of one array, the others from its back.
    std::vector<std::uint32_t> pending(size());
    std::size_t short_end = 0;
    std::size_t tall = size();
    for (std::uint32_t item = 0; item < size(); ++item) {
      pending[units[item] < capacity ? short_end++ : --tall] = item;
      columns_[item] = item;
    }
    // The units fill the columns exactly, so while an item is short another is tall.
    while (short_end > 0) {
      const std::uint32_t item = pending[--short_end];
      const std::uint32_t donor = pending[tall];
      columns_[item] = ~units[item] << alias_bits | donor;
      units[donor] -= capacity - units[item];
      if (units[donor] < capacity) pending[short_end++] = pending[tall++];
    }
  }

  // Shares out exactly `total`; the likeliest item absorbs the rounding.
  static std::vector<std::uint64_t> whole_units(const std::vector<double>& chances, std::uint64_t total) {
    std::vector<std::uint64_t> units(chances.size());
    std::uint64_t given = 0;
    for (std::size_t item = 0; item < units.size(); ++item) {
      units[item] = static_cast<std::uint64_t>(chances[item] * static_cast<double>(total));
      given += units[item];
    }
    *std::max_element(units.begin(), units.end()) += total - given;
    return units;
  }

  // The low bits name the alias; the high bits are the height up to which the alias is drawn.
  std::vector<std::uint64_t> columns_;
  std::uint64_t alias_mask_ = 0;
};

}  // namespace oddsmith::sampling
