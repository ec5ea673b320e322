#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <exception>

#include "oddsmith/simd/targets.h"
#include "tools/cli/command.h"
#include "tools/cli/report_files.h"

namespace oddsmith::cli {
namespace {

void add_flag(CLI::App& app, const Flag& flag) {
  const auto take = [flag](const std::vector<std::string>& values) {
    try {
      for (const std::string& value : values) flag.take(value);
    } catch (const std::invalid_argument& error) {
      throw CLI::ValidationError(flag.name, error.what());
    }
    return true;
  };
  const bool positional = !flag.name.starts_with('-');
  if (flag.value_name.empty() && !positional) {
    app.add_flag_callback(flag.name, [take] { take({""}); }, flag.help);
    return;
  }
  CLI::Option* option = app.add_option(flag.name, CLI::callback_t(take), flag.help);
  option->option_text(positional ? " " : flag.value_name)->required(flag.is_required);
  if (flag.is_repeatable) option->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
  if (flag.is_repeatable && positional) option->expected(1, -1)->allow_extra_args();
}

void add_commands(CLI::App& app, Command*& chosen) {
  for (auto& [name, entry] : commands()) {
    const auto space = name.find(' ');
    CLI::App* parent = space == std::string::npos ? &app : app.get_subcommand(name.substr(0, space));
    CLI::App* child = parent->add_subcommand(name.substr(space + 1), entry.summary);
    if (!entry.command) {
      child->require_subcommand(1);
      continue;
    }
    Flags flags;
    entry.command->declare(flags);
    for (const Flag& flag : flags.all()) add_flag(*child, flag);
    child->callback([&chosen, command = entry.command.get()] { chosen = command; });
  }
}

Exit parse_and_run(int argc, char** argv) {
  CLI::App app("Oddsmith: the true odds of the chance in your game.", "oddsmith");
  app.set_version_flag("--version", fmt::format("oddsmith {}\nSIMD targets: {}", ODDSMITH_VERSION,
                                                fmt::join(simd::available_targets(), " ")));
  app.require_subcommand(0, 1);
  program_arguments() = {argv + 1, argv + argc};
  Command* chosen = nullptr;
  add_commands(app, chosen);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? Exit::done : Exit::bad_input;
  }
  if (chosen != nullptr) return chosen->run();
  std::fputs(app.help().c_str(), stderr);
  return Exit::bad_input;
}

}  // namespace
}  // namespace oddsmith::cli

int main(int argc, char** argv) {
  try {
    return static_cast<int>(oddsmith::cli::parse_and_run(argc, argv));
  } catch (const std::exception& error) {
    std::fprintf(stderr, "oddsmith: %s\n", error.what());
    return static_cast<int>(oddsmith::cli::Exit::bad_input);
  }
}
