#include "oddsmith/battery/keys.h"

#include <algorithm>
#include <bit>
#include <numeric>

#include "oddsmith/battery/source.h"

namespace oddsmith::battery {
namespace {

// So many keys and their table fit the fastest caches.
constexpr unsigned part_bits = 12;
// A part of over four times the usual size is no accident, and goes to the comparison sort.
constexpr std::size_t largest_part = 4 << part_bits;

unsigned bits_to_count(std::size_t count) { return static_cast<unsigned>(std::bit_width(count - 1)); }

// One pass of a radix sort. Leaves in `ends` where each digit's keys end.
template <class Count, class Digit>
void distribute(std::span<const std::uint64_t> keys, std::span<std::uint64_t> out, std::vector<Count>& ends,
                unsigned digit_bits, Digit digit) {
  ends.assign(std::size_t{1} << digit_bits, 0);
  for (const std::uint64_t key : keys) ++ends[digit(key)];
  std::exclusive_scan(ends.begin(), ends.end(), ends.begin(), Count{0});
  for (const std::uint64_t key : keys) out[ends[digit(key)]++] = key;
}

// Splits the keys into parts of about 2^part_bits in `out`, and visits each.
template <class Digit, class Visit>
void for_each_part(std::span<const std::uint64_t> keys, std::uint64_t* out, unsigned digit_bits, Digit digit,
                   Visit visit) {
  std::vector<std::uint32_t> ends;
  distribute(keys, {out, keys.size()}, ends, digit_bits, digit);
  std::size_t begin = 0;
  for (const std::size_t end : ends) {
    visit(std::span(out + begin, end - begin), begin);
    begin = end;
  }
}

// Copies nearly sorted keys in order, unless that takes too many moves. The two largest keys so far stay in
// registers, so that only a key that is three places out costs a branch.
bool insert_in_order(const std::uint64_t* keys, std::span<std::uint64_t> out) {
  std::uint64_t second = std::min(keys[0], keys[1]);
  std::uint64_t largest = std::max(keys[0], keys[1]);
  std::size_t moves = 0;
  for (std::size_t i = 2; i < out.size(); ++i) {
    const std::uint64_t key = keys[i];
    const std::uint64_t lower = key < largest ? key : largest;
    largest ^= key ^ lower;
    const std::uint64_t lowest = lower < second ? lower : second;
    second ^= lower ^ lowest;
    std::size_t at = i - 2;
    for (; at > 0 && out[at - 1] > lowest; --at) {
      out[at] = out[at - 1];
      if (++moves > 8 * out.size()) return false;
    }
    out[at] = lowest;
  }
  out[out.size() - 2] = second;
  out.back() = largest;
  return true;
}

}  // namespace

std::span<std::uint64_t> KeyBuffer::resize(std::size_t count) {
  size_ = count;
  if (keys_.size() < count) {
    keys_.assign(count, 0);
    spare_.assign(count, 0);
  }
  return {keys_.data(), count};
}

void KeyBuffer::sort_part(std::span<std::uint64_t> keys, std::uint64_t* spare, unsigned key_bits) {
  if (keys.size() < 2 || key_bits == 0) return;
  if (keys.size() > largest_part) return std::sort(keys.begin(), keys.end());
  const unsigned digit_bits = std::min(key_bits, bits_to_count(keys.size()));
  distribute(
      keys, {spare, keys.size()}, table_, digit_bits,
      [shift = key_bits - digit_bits, mask = low_mask(digit_bits)](auto key) { return key >> shift & mask; });
  if (insert_in_order(spare, keys)) return;
  std::copy_n(spare, keys.size(), keys.begin());
  std::ranges::sort(keys);
}

void KeyBuffer::sort(unsigned key_bits) {
  const std::span keys(keys_.data(), size_);
  if (size_ <= largest_part) return sort_part(keys, spare_.data(), key_bits);
  const unsigned digit_bits = std::min(key_bits, bits_to_count(size_) - part_bits);
  const unsigned rest = key_bits - digit_bits;
  for_each_part(
      keys, spare_.data(), digit_bits, [rest](auto key) { return key >> rest; },
      [&](std::span<std::uint64_t> part, std::size_t begin) {
        sort_part(part, keys_.data() + begin, rest);
        std::ranges::copy(part, keys_.data() + begin);
      });
}

std::uint64_t KeyBuffer::count_part_repeats(std::span<std::uint64_t> keys, unsigned used_hash_bits) {
  if (keys.size() < 2) return 0;
  if (keys.size() > largest_part) {
    std::ranges::sort(keys);
    return std::ranges::unique(keys).size();
  }
  const unsigned slot_bits = bits_to_count(keys.size()) + 3;
  table_.assign((std::size_t{1} << slot_bits) + keys.size(), 0);  // 1 + the index of a key; no wrapping round
  std::uint64_t repeats = 0;
  for (std::size_t i = 0; i < keys.size(); ++i) {
    std::uint16_t* slot = &table_[hash_bits(keys[i], slot_bits, used_hash_bits)];
    for (; *slot != 0; ++slot) {
      if (keys[*slot - 1] == keys[i]) {
        ++repeats;
        break;
      }
    }
    *slot = static_cast<std::uint16_t>(i + 1);
  }
  return repeats;
}

std::uint64_t KeyBuffer::count_repeats(std::size_t count) {
  const std::span keys(keys_.data(), count);
  if (count <= largest_part) return count_part_repeats(keys, 0);
  const unsigned digit_bits = bits_to_count(count) - part_bits;
  std::uint64_t repeats = 0;
  for_each_part(
      keys, spare_.data(), digit_bits, [digit_bits](auto key) { return hash_bits(key, digit_bits); },
      [&](std::span<std::uint64_t> part, std::size_t) { repeats += count_part_repeats(part, digit_bits); });
  return repeats;
}

}  // namespace oddsmith::battery
