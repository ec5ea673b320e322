#include "oddsmith/io/sheet/line_reader.h"

#include <algorithm>

#include "oddsmith/base/error.h"
#include "oddsmith/io/sheet/sheet.h"

namespace oddsmith::io {
namespace {

// NFC changes nothing below U+0300, whose first byte is 0xCC. Blocks of a fixed size compile to SIMD.
bool may_compose(std::string_view text) {
  constexpr std::size_t block = 256;
  unsigned char highest = 0;
  for (; text.size() >= block; text.remove_prefix(block)) {
    for (std::size_t i = 0; i < block; ++i) highest = std::max(highest, static_cast<unsigned char>(text[i]));
  }
  for (const unsigned char byte : text) highest = std::max(highest, byte);
  return highest >= 0xCC;
}

}  // namespace

LineReader::LineReader(const Input& file) : file_(file) {
  refill();
  if (unread().starts_with("\xEF\xBB\xBF")) next_ = 3;
}

std::optional<std::string_view> LineReader::next() {
  for (std::size_t length = 0;;) {
    const std::string_view text = unread();
    while (length < text.size() && text[length] != '\n' && text[length] != '\r') ++length;
    if (length > max_row_bytes)
      throw Error({file_.name, number_ + 1}, "the line is longer than the limit of 16 MiB");
    // A CR may be half of a CRLF, so the byte after it must be at hand.
    if (length + 1 >= text.size() && !ended_) {
      refill();
      length = 0;
      continue;
    }
    if (text.empty()) return std::nullopt;
    const bool is_crlf = length + 1 < text.size() && text[length] == '\r' && text[length + 1] == '\n';
    pass_line(std::min(text.size(), length + (is_crlf ? 2 : 1)));
    return text.substr(0, length);
  }
}

std::string_view LineReader::ahead() {
  if (unread().size() < piece && !ended_) refill();
  return unread();
}

void LineReader::refill() {
  buffer_.erase(0, next_);
  next_ = 0;
  const std::size_t kept = buffer_.size();
  const std::size_t wanted = std::max(piece, kept);  // A long line is scanned anew each time.
  buffer_.resize(kept + wanted);
  buffer_.resize(kept + file_.read(buffer_.data() + kept, wanted));
  ended_ = buffer_.size() < kept + wanted;
  if (const std::size_t zero = buffer_.find('\0', kept); zero != std::string::npos) {
    const std::uint64_t line = number_ + 1 + std::count(buffer_.data(), buffer_.data() + zero, '\n');
    throw Error({file_.name, line}, "this is UTF-16 or binary, not plain text; save it as CSV in UTF-8");
  }
  if (may_compose(buffer_)) buffer_ = nfc(buffer_);  // A letter that was cut off stays as it is.
}

}  // namespace oddsmith::io
