#include <fmt/ranges.h>

#include <CLI/CLI.hpp>
#include <exception>
#include <sstream>

#include "oddsmith/base/error.h"
#include "oddsmith/base/printable.h"
#include "oddsmith/simd/targets.h"
#include "tools/cli/command.h"
#include "tools/cli/help.h"

namespace oddsmith::cli {
namespace {

constexpr std::array exit_statuses = {0, 1, 130};  // for each run::Status
constexpr int bad_input = 2;

void take_value(const run::Option& flag, const std::string& value) {
  try {
    flag.take(value);
  } catch (const Error& error) {
    throw CLI::ValidationError(flag.name, error.what());
  }
}

const CLI::Option* add_flag(CLI::App& app, const run::Option& flag) {
  // Without its [FILE], an output goes to standard output.
  const bool is_optional = flag.output != nullptr && flag.value_name.starts_with('[');
  const auto take = [flag, is_optional](const std::vector<std::string>& values) {
    for (const std::string& value : values) {
      if (!flag.is_in_order) take_value(flag, is_optional && value.empty() ? "-" : value);
    }
    return true;
  };
  const bool positional = !flag.name.starts_with('-');
  if (flag.value_name.empty() && !positional) return app.add_flag_callback(flag.name, [take] { take({""}); });
  CLI::Option* option = app.add_option(flag.name, CLI::callback_t(take));
  option->required(flag.is_required);
  if (is_optional) option->expected(0, 1);
  if (flag.is_repeatable || flag.is_in_order) option->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
  if (flag.is_repeatable && positional) option->expected(1, -1)->allow_extra_args();
  return option;
}

// CLI11 hands over all the values of one flag, and then those of the next.
void take_in_order(const CLI::App& app, const std::map<const CLI::Option*, run::Option>& flags) {
  std::map<const CLI::Option*, std::size_t> taken;
  for (const CLI::Option* option : app.parse_order()) {
    if (const auto flag = flags.find(option); flag != flags.end())
      take_value(flag->second, option->results().at(taken[option]++));
  }
}

void add_commands(CLI::App& app, const Command*& chosen) {
  for (auto& [name, entry] : commands()) {
    const auto space = name.find(' ');
    CLI::App* parent = space == std::string::npos ? &app : app.get_subcommand(name.substr(0, space));
    CLI::App* child = parent->add_subcommand(name.substr(space + 1));
    // Setting up the flags of every command would take a millisecond of every run.
    const bool has_flags = entry.body && std::ranges::count(program_arguments(), child->get_name()) > 0;
    const run::Options rows = has_flags ? entry.options() : run::Options();
    child->formatter_fn([whole = name, rows](auto&&...) { return help_text(whole, rows); });
    if (!entry.body) child->require_subcommand(1);
    if (!has_flags) continue;
    std::map<const CLI::Option*, run::Option> in_order;
    for (const run::Option& flag : rows) {
      const CLI::Option* const option = add_flag(*child, flag);
      if (flag.is_in_order) in_order.emplace(option, flag);
    }
    child->callback([&chosen, command = &entry, child, in_order] {
      take_in_order(*child, in_order);
      chosen = command;
    });
  }
}

int parse_and_run(int argc, char** argv) {
  CLI::App app("", "oddsmith");
  app.formatter_fn([](auto&&...) { return help_text(""); });
  app.set_version_flag("--version", fmt::format("oddsmith {}\nSIMD targets: {}", ODDSMITH_VERSION,
                                                fmt::join(simd::available_targets(), " ")));
  app.require_subcommand(0, 1);
  app.failure_message([](const CLI::App* /*app*/, const CLI::Error& error) {
    return printable(error.what()) + "\nRun with --help for more information.\n";
  });
  program_arguments() = {argv + 1, argv + argc};
  const Command* chosen = nullptr;
  add_commands(app, chosen);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    std::ostringstream help, complaint;
    const bool is_mistake = app.exit(error, help, complaint) != 0;
    print(help.str());
    print_aside(complaint.str());
    return is_mistake ? bad_input : 0;
  }
  if (chosen != nullptr) return exit_statuses.at(static_cast<std::size_t>(chosen->body()));
  print_aside(app.help());
  return bad_input;
}

}  // namespace
}  // namespace oddsmith::cli

int main(int argc, char** argv) {
  try {
    return oddsmith::cli::parse_and_run(argc, argv);
  } catch (const std::exception& error) {
    oddsmith::cli::print_error(error);
    return oddsmith::cli::bad_input;
  }
}
