// How often each value was seen. Values can be made to share a count by dropping their last bits, which
// rounds them toward 0 by a small share of their size.
#pragma once

#include <bit>
#include <cstdint>
#include <vector>

namespace oddsmith::stats {

class ValueCounts {
 public:
  static constexpr int significand_bits = 52;

  struct Entry {
    std::uint64_t bits = 0;   // of a double
    std::uint64_t count = 0;  // 0 in an empty slot
    bool operator==(const Entry&) const = default;
  };

  explicit ValueCounts(int dropped_bits = 0) : dropped_bits_(dropped_bits) {}

  void add(double value, std::uint64_t count = 1) { add_bits(std::bit_cast<std::uint64_t>(value), count); }
  // Has the processor fetch the memory that adding it will need.
  void prefetch(double value) const {
    if (!slots_.empty()) __builtin_prefetch(&slots_[home_of(kept(std::bit_cast<std::uint64_t>(value)))]);
  }
  // Drops as many bits as either has dropped.
  void merge(const ValueCounts& other);
  // Drops bits until there are at most `most` counts, which must be 4,096 or more. The steps are fixed, so
  // where it stops depends on the values and not on their order.
  void shrink_to(std::size_t most);

  std::size_t size() const { return size_; }
  int dropped_bits() const { return dropped_bits_; }
  // In the order of their bits: from 0 up, and then from 0 down.
  std::vector<Entry> entries() const;

  bool operator==(const ValueCounts& other) const {
    return dropped_bits_ == other.dropped_bits_ && entries() == other.entries();
  }

 private:
  std::uint64_t kept(std::uint64_t bits) const { return bits >> dropped_bits_ << dropped_bits_; }
  // Round numbers differ only in their high bits, so those are folded down before they are mixed.
  std::size_t home_of(std::uint64_t bits) const {
    return (bits ^ bits >> 32) * 0x9e3779b97f4a7c15 >> hash_shift_;
  }

  void add_bits(std::uint64_t bits, std::uint64_t count) {
    if (2 * size_ >= slots_.size()) rebuild(size_ + 1, dropped_bits_);
    bits = kept(bits);
    std::size_t at = home_of(bits);
    while (slots_[at].bits != bits && slots_[at].count != 0) at = (at + 1) & (slots_.size() - 1);
    size_ += slots_[at].count == 0 ? 1 : 0;
    slots_[at] = {bits, slots_[at].count + count};
  }
  void rebuild(std::size_t room, int dropped_bits);

  std::vector<Entry> slots_;  // a hash table with linear probing, at most half full
  std::size_t size_ = 0;
  int hash_shift_ = 0;
  int dropped_bits_;
};

}  // namespace oddsmith::stats
