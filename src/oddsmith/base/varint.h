// Whole numbers in as few bytes as they need: seven bits to a byte, lowest first.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace oddsmith {

inline void put_varint(std::string& bytes, std::uint64_t number) {
  for (; number >= 0x80; number >>= 7) bytes += static_cast<char>(number | 0x80);
  bytes += static_cast<char>(number);
}

// Drops it from `bytes`. It checks nothing, so it is only for what this process has written.
inline std::uint32_t take_varint(std::string_view& bytes) {
  std::uint32_t number = 0;
  for (int shift = 0;; shift += 7) {
    const auto byte = static_cast<unsigned char>(bytes.front());
    bytes.remove_prefix(1);
    number |= (byte & 0x7FU) << shift;
    if (byte < 0x80) return number;
  }
}

}  // namespace oddsmith
