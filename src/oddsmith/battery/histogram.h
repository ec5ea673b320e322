#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace oddsmith::battery {

// Counts in bytes, so that the cache holds many; each overflow goes to a wide counter.
class Histogram {
 public:
  explicit Histogram(std::size_t cells) : low_(cells), carried_(cells) {}

  template <class CellOf>
  void add(std::size_t count, CellOf cell_of) {
    std::uint8_t* const low = low_.data();
#pragma GCC unroll 4
    for (std::size_t i = 0; i < count; ++i) {
      const std::size_t cell = cell_of(i);
      if (++low[cell] == 0) [[unlikely]]
        ++carried_[cell];
    }
  }

  std::vector<std::uint64_t> counts() const {
    std::vector<std::uint64_t> all(low_.size());
    for (std::size_t cell = 0; cell < all.size(); ++cell) all[cell] = carried_[cell] << 8 | low_[cell];
    return all;
  }

 private:
  std::vector<std::uint8_t> low_;
  std::vector<std::uint64_t> carried_;
};

}  // namespace oddsmith::battery
