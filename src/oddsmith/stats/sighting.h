#pragma once

#include <algorithm>
#include <cstdint>

namespace oddsmith::stats {

// How often something happened, and the lowest item in which it did.
struct Sighting {
  std::uint64_t count = 0;
  std::uint64_t example = ~0ULL;

  void add(std::uint64_t item) { merge({1, item}); }
  void merge(const Sighting& other) {
    count += other.count;
    example = std::min(example, other.example);
  }
  bool operator==(const Sighting&) const = default;
};

}  // namespace oddsmith::stats
