#include <CLI/CLI.hpp>
#include <exception>
#include <sstream>

#include "oddsmith/base/error.h"
#include "oddsmith/base/printable.h"
#include "oddsmith/simd/targets.h"
#include "tools/cli/command.h"

namespace oddsmith::cli {
namespace {

constexpr std::array exit_statuses = {0, 1, 130};  // for each run::Status
constexpr int bad_input = 2;

void add_flag(CLI::App& app, const run::Option& flag) {
  // Without its [FILE], an output goes to standard output.
  const bool is_optional = flag.output != nullptr && flag.value_name.starts_with('[');
  const auto take = [flag, is_optional](const std::vector<std::string>& values) {
    try {
      for (const std::string& value : values) flag.take(is_optional && value.empty() ? "-" : value);
    } catch (const Error& error) {
      throw CLI::ValidationError(flag.name, error.what());
    }
    return true;
  };
  const bool positional = !flag.name.starts_with('-');
  if (flag.value_name.empty() && !positional) {
    app.add_flag_callback(flag.name, [take] { take({""}); }, flag.full_help());
    return;
  }
  CLI::Option* option = app.add_option(flag.name, CLI::callback_t(take), flag.full_help());
  option->option_text(positional ? " " : flag.value_name)->required(flag.is_required);
  if (is_optional) option->expected(0, 1);
  if (flag.is_repeatable) option->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
  if (flag.is_repeatable && positional) option->expected(1, -1)->allow_extra_args();
}

void add_commands(CLI::App& app, const Command*& chosen) {
  for (auto& [name, entry] : commands()) {
    const auto space = name.find(' ');
    CLI::App* parent = space == std::string::npos ? &app : app.get_subcommand(name.substr(0, space));
    CLI::App* child = parent->add_subcommand(name.substr(space + 1), entry.summary);
    if (!entry.body) {
      child->require_subcommand(1);
      continue;
    }
    // Setting up the flags of every command would take a millisecond of every run.
    if (std::ranges::count(program_arguments(), child->get_name()) == 0) continue;
    for (const run::Option& flag : entry.options()) add_flag(*child, flag);
    child->callback([&chosen, command = &entry] { chosen = command; });
  }
}

int parse_and_run(int argc, char** argv) {
  CLI::App app("Oddsmith: the true odds of the chance in your game.", "oddsmith");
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
