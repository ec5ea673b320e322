// Finds the period with which a sequence ends.
#pragma once

#include <algorithm>
#include <optional>
#include <vector>

namespace oddsmith::threads {

// The shortest period p such that the last max(2p, at_least) items repeat with it. Linear time: it is
// Gusfield's Z algorithm, run from the end.
template <class Item>
std::optional<std::size_t> final_period(const std::vector<Item>& items, std::size_t at_least) {
  const std::size_t size = items.size();
  const auto from_end = items.rbegin();
  std::vector<std::size_t> matching(size / 2 + 1);  // [p]: how many of the last items equal the one p earlier
  for (std::size_t period = 1, left = 0, right = 0; period <= size / 2; ++period) {
    std::size_t& length = matching[period];
    if (period < right) length = std::min(right - period, matching[period - left]);
    while (period + length < size && from_end[length] == from_end[period + length]) ++length;
    if (length >= period && period + length >= std::min(at_least, size)) return period;
    if (period + length > right) {
      left = period;
      right = period + length;
    }
  }
  return std::nullopt;
}

}  // namespace oddsmith::threads
