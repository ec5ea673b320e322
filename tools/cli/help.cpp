#include "tools/cli/help.h"

#include <fmt/format.h>

#include "tools/cli/command.h"

namespace oddsmith::cli {
namespace {

std::string help_row(const std::string& name, const std::string& meaning) {
  constexpr std::size_t width = 28;
  return name.size() < width ? fmt::format("  {:{}}{}\n", name, width, meaning)
                             : fmt::format("  {}\n  {:{}}{}\n", name, "", width, meaning);
}

std::string help_section(const char* title, const std::string& rows) {
  return rows.empty() ? "" : fmt::format("\n{}:\n{}", title, rows);
}

std::string subcommand_rows(const std::string& group) {
  const std::string prefix = group.empty() ? "" : group + " ";
  std::string rows;
  for (const auto& [name, command] : commands()) {
    if (name.starts_with(prefix) && name.find(' ', prefix.size()) == name.npos)
      rows += help_row(name.substr(prefix.size()), command.summary);
  }
  return rows;
}

}  // namespace

std::string help_text(const std::string& name, const run::Options& rows) {
  const Command command =
      name.empty() ? Command{"Oddsmith: the true odds of the chance in your game."} : commands().at(name);
  std::string usage = name.empty()
                          ? "oddsmith [OPTIONS] [SUBCOMMAND]"
                          : fmt::format("oddsmith {} [OPTIONS]{}", name, command.body ? "" : " SUBCOMMAND");
  std::string positionals, flags = help_row("-h,--help", "Print this help message and exit");
  if (name.empty()) flags += help_row("--version", "Display program version information and exit");
  for (const run::Option& row : rows) {
    if (row.name.starts_with('-')) {
      flags += help_row(row.name + (row.value_name.empty() ? "" : " ") + row.value_name, row.full_help());
    } else {
      const std::string word = row.name + (row.is_repeatable ? "..." : "");
      usage += " " + (row.is_required ? word : "[" + word + "]");
      positionals += help_row(row.name, row.full_help());
    }
  }
  return fmt::format("{}\nUsage: {}\n{}{}{}{}\n", command.summary, usage,
                     help_section("Positionals", positionals), help_section("Options", flags),
                     help_section("Subcommands", subcommand_rows(name)),
                     command.closing_help.empty() ? "" : "\n" + command.closing_help);
}

}  // namespace oddsmith::cli
