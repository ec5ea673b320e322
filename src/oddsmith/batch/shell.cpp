#include "oddsmith/batch/shell.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "oddsmith/base/printable.h"

namespace oddsmith::batch {

std::string shell_word(std::string_view text) {
  const auto is_plain = [](unsigned char c) {
    return std::isalnum(c) != 0 || std::string_view("_-+=:,./").find(c) != std::string_view::npos;
  };
  if (!text.empty() && std::ranges::all_of(text, is_plain)) return std::string(text);
  const bool has_controls = printable(text) != text;
  std::string word = "'";
  for (const unsigned char c : text) {
    if (c == '\'') {
      word += "'\\''";
    } else if (has_controls && std::isprint(c) == 0) {
      word += fmt::format("'$'\\x{:02x}''", c);
    } else {
      word += static_cast<char>(c);
    }
  }
  return word + "'";
}

std::string shell_words(const std::vector<std::string>& words) {
  std::string line;
  for (const std::string& word : words) line += (line.empty() ? "" : " ") + shell_word(word);
  return line;
}

}  // namespace oddsmith::batch
