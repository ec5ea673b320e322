#include "oddsmith/stats/value_counts.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

namespace oddsmith::stats {

void ValueCounts::rebuild(std::size_t room, int dropped_bits) {
  constexpr std::size_t fewest_slots = 256;
  const std::size_t slots = std::max(fewest_slots, std::bit_ceil(2 * room + 1));
  const std::vector<Entry> old = std::exchange(slots_, std::vector<Entry>(slots));
  size_ = 0;
  hash_shift_ = 64 - std::countr_zero(slots);
  dropped_bits_ = dropped_bits;
  for (const auto& [bits, count] : old) {
    if (count != 0) add_bits(bits, count);
  }
}

void ValueCounts::merge(const ValueCounts& other) {
  // They come in the order of their hashes, and would pile up at the start of a table that had to grow.
  const std::size_t room = size_ + (other.dropped_bits_ >= dropped_bits_ ? other.size_ : 0);
  if (other.dropped_bits_ > dropped_bits_ || 2 * room > slots_.size())
    rebuild(room, std::max(dropped_bits_, other.dropped_bits_));
  for (const auto& [bits, count] : other.slots_) {
    if (count != 0) add_bits(bits, count);
  }
}

void ValueCounts::shrink_to(std::size_t most) {
  // Long steps pass quickly over the bits that seldom join any values.
  constexpr int usual_bits = 40;
  while (size_ > most) rebuild(size_ - 1, dropped_bits_ + std::max(1, (usual_bits - dropped_bits_) / 2));
}

// A radix sort, which for a million values is several times quicker than comparing them.
std::vector<ValueCounts::Entry> ValueCounts::entries() const {
  constexpr int digit_bits = 11;
  constexpr std::size_t digits = 1 << digit_bits;
  std::vector<Entry> sorted;
  sorted.reserve(size_);
  std::ranges::copy_if(slots_, std::back_inserter(sorted), [](const Entry& slot) { return slot.count != 0; });
  std::uint64_t unsorted_bits = 0;
  for (const Entry& entry : sorted) unsorted_bits |= entry.bits ^ sorted.front().bits;
  std::vector<Entry> next(sorted.size());
  while (unsorted_bits != 0) {
    const int shift = std::countr_zero(unsorted_bits);
    std::array<std::size_t, digits> places = {};
    for (const Entry& entry : sorted) ++places[(entry.bits >> shift) % digits];
    std::exclusive_scan(places.begin(), places.end(), places.begin(), std::size_t{0});
    for (const Entry& entry : sorted) next[places[(entry.bits >> shift) % digits]++] = entry;
    sorted.swap(next);
    unsorted_bits &= ~(std::uint64_t{digits - 1} << shift);
  }
  return sorted;
}

}  // namespace oddsmith::stats
