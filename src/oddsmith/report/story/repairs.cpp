#include "oddsmith/report/story/repairs.h"

#include <fmt/format.h>

#include "oddsmith/report/text/text.h"

namespace oddsmith::report {
namespace {

std::string repairs_headline(const Repairs& repairs) {
  const std::string file = repairs.project.substr(repairs.project.rfind('/') + 1);
  return fmt::format("The odds of {} depend on {}", file == "-" ? "standard input" : printable(file),
                     counted(repairs.lines.size(), "repair"));
}

std::vector<std::string> first_repairs(std::vector<std::string> lines, std::size_t most) {
  if (lines.size() <= most) return lines;
  lines[most] = fmt::format("{} more, which `oddsmith import` lists", grouped(lines.size() - most));
  lines.resize(most + 1);
  return lines;
}

}  // namespace

std::string repairs_text(const Repairs& repairs, std::size_t most) {
  if (repairs.lines.empty()) return "";
  std::string text = repairs_headline(repairs) + ":\n";
  for (const std::string& line : first_repairs(repairs.lines, most))
    text += fmt::format("repair: {}\n", printable(line));
  return text + "\n";
}

html::Finding repairs_finding(const Repairs& repairs) {
  return {html::Colour::orange, "Repairs", repairs_headline(repairs),
          first_repairs(repairs.lines, most_repairs_in_a_report)};
}

}  // namespace oddsmith::report
