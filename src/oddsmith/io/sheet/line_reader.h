// The lines of a text file in NFC, without their endings, which may be LF, CRLF or CR.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "oddsmith/base/input.h"

namespace oddsmith::io {

inline constexpr std::size_t max_row_bytes = std::size_t{1} << 24;

// A view lasts until the next call of next() or ahead().
class LineReader {
 public:
  explicit LineReader(const Input& file);

  std::optional<std::string_view> next();
  // What is at hand of the lines to come. A NUL follows it.
  std::string_view unread() const { return {buffer_.data() + next_, buffer_.size() - next_}; }
  // The same, with at least 64 KiB unless the file ends first.
  std::string_view ahead();
  // Returns its number.
  std::uint64_t pass_line(std::size_t bytes) { return next_ += bytes, ++number_; }
  std::uint64_t number() const { return number_; }

 private:
  static constexpr std::size_t piece = 1 << 16;

  void refill();

  const Input& file_;
  std::string buffer_;
  std::size_t next_ = 0;
  std::uint64_t number_ = 0;
  bool ended_ = false;
};

}  // namespace oddsmith::io
