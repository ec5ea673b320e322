#include "oddsmith/base/printable.h"

#include <fmt/format.h>

#include <algorithm>
#include <boost/locale/utf.hpp>
#include <span>

namespace oddsmith {
namespace {

namespace utf = boost::locale::utf;

constexpr utf::code_point replacement_character = 0xfffd;

bool is_blank_control(utf::code_point code) {
  return (code >= '\t' && code <= '\r') || code == 0x85 || code == 0x2028 || code == 0x2029;
}

bool steers_terminal(utf::code_point code) {
  const auto is_within = [code](utf::code_point first, utf::code_point last) {
    return code >= first && code <= last;
  };
  return (code < ' ' && code != '\n') || is_within(0x7f, 0x9f) || code == 0x61c ||
         is_within(0x200e, 0x200f) || is_within(0x2028, 0x202e) || is_within(0x2066, 0x206f);
}

// Of a fixed size and without an early exit, so that it vectorises: a result can be megabytes of JSON.
constexpr std::size_t block_size = 64;

bool is_plain_ascii(std::span<const char, block_size> block) {
  unsigned char is_odd = 0;
  for (const unsigned char c : block)
    is_odd |= static_cast<unsigned char>((c < ' ' && c != '\n') | (c > '~'));
  return is_odd == 0;
}

template <class StandIn>
std::string with_stand_ins(std::string text, StandIn stand_in) {
  std::span<const char> rest = text;
  while (rest.size() >= block_size && is_plain_ascii(rest.first<block_size>()))
    rest = rest.subspan(block_size);
  std::string result;
  auto kept = text.cbegin();
  for (auto next = text.cend() - std::ssize(rest); next != text.cend();) {
    const auto first = next;
    const utf::code_point code = utf::utf_traits<char>::decode(next, text.cend());
    const bool is_valid = utf::is_valid_codepoint(code);
    if (is_valid && !steers_terminal(code)) continue;
    result.append(kept, first).append(stand_in(is_valid ? code : replacement_character));
    kept = next = is_valid ? next : first + 1;
  }
  if (kept == text.cbegin()) return text;
  return result.append(kept, text.cend());
}

}  // namespace

std::string printable(std::string_view text) {
  std::string line = printable_lines(std::string(text));
  std::ranges::replace(line, '\n', ' ');
  return line;
}

std::string printable_lines(std::string text) {
  return with_stand_ins(std::move(text),
                        [](utf::code_point code) { return is_blank_control(code) ? " " : "\ufffd"; });
}

std::string with_unicode_escapes(std::string text) {
  return with_stand_ins(std::move(text), [](utf::code_point code) { return fmt::format("\\u{:04x}", code); });
}

}  // namespace oddsmith
