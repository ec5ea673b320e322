#include "oddsmith/report/text/markdown.h"

#include <fmt/format.h>

namespace oddsmith::report {

std::string markdown_code(std::string_view text) {
  constexpr std::size_t longest = 300;
  const std::string whole = printable(text);
  std::string shown = fmt::format("{:.{}}", whole, longest);
  if (shown.size() < whole.size()) shown += "...";
  if (shown.empty()) return "";
  // Readers disagree on these between backticks, and all agree on entities.
  if (shown.find_first_of("`|<\\") == shown.npos) return "`" + shown + "`";
  constexpr std::string_view marks = "\\`*_[]<>&|~!$#@:.";
  std::string escaped;
  for (const char byte : shown)
    escaped += marks.find(byte) == marks.npos ? std::string(1, byte) : fmt::format("&#{};", int{byte});
  return "<code>" + escaped + "</code>";
}

std::string markdown_table(const TextTable& table, std::size_t users) {
  if (table.rows().size() < 2) return "";
  std::string text;
  for (const std::vector<std::string>& row : table.rows()) {
    const bool is_heading = text.empty();
    for (std::size_t i = 0; i < row.size(); ++i)
      text += fmt::format("| {} ", i == users && !is_heading ? markdown_code(row[i]) : row[i]);
    text += "|\n";
    if (!is_heading) continue;
    for (const char alignment : table.alignment()) text += alignment == 'r' ? "| ---: " : "| --- ";
    text += "|\n";
  }
  return text;
}

}  // namespace oddsmith::report
