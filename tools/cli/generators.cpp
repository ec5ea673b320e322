// The commands for generators.
#include <fcntl.h>
#include <unistd.h>
#include <csignal>

#include "oddsmith/base/error.h"
#include "oddsmith/report/battery/battery.h"
#include "tools/cli/command.h"

namespace oddsmith::cli {
namespace {

Input open_raw_words(const run::Host& host, const std::string& path) {
  if (path == "-" && isatty(STDIN_FILENO) != 0)
    throw Error("standard input is a terminal: pipe a generator's raw words into it");
#ifdef F_SETPIPE_SZ
  // Saves thousands of switches between the writer and us. Refused, harmlessly, if the input is no pipe.
  if (path == "-") fcntl(STDIN_FILENO, F_SETPIPE_SZ, 1 << 20);
#endif
  return host.open(path);
}

run::Status test_generator(run::RngTestRequest& request, Console& console) {
  console.refuse_idle(request.from_stdin || !request.file.empty() || request.generator == "-", {"--seed"},
                      "on words that are read; it seeds a built-in generator");
  run::Host host = console.host();
  host.open = std::bind_front(open_raw_words, host);
  const auto result = run::perform(request, host);
  console.show(views_of(result, report::battery_text, report::battery_json));
  return result.status;
}

run::Status emit_words(run::RngEmitRequest& request, Console& console) {
  const battery::Source source = run::perform(request, console.host());
  if (isatty(STDOUT_FILENO) != 0) throw Error("rng emit writes raw bytes: send them to a file or a pipe");
  // A reader that has seen enough is how an endless stream ends, and is no error.
  std::signal(SIGPIPE, SIG_IGN);
  std::string buffer(1 << 16, '\0');
  try {
    for (std::uint64_t left = request.bytes.value_or(UINT64_MAX); left > 0;) {
      source.read(std::as_writable_bytes(std::span(buffer)));
      const std::size_t size = std::min<std::uint64_t>(left, buffer.size());
      print_bytes({buffer.data(), size});
      left -= size;
    }
  } catch (const std::system_error& error) {
    if (error.code() != std::errc::broken_pipe) throw;
  }
  return run::Status::done;
}

const std::array generator_commands = {
    add_group("rng", "Test and compare random number generators"),
    add_command("rng test", "Search a generator, a pipe or a file for flaws", {Flag::machine, Flag::json},
                test_generator),
    add_command("rng list", "List the built-in generators", {Flag::json},
                show<run::RngListRequest, report::generator_list_text, report::generator_list_json>),
    add_command("rng compare", "Tabulate the speed and quality of generators",
                {Flag::machine, Flag::json, Flag::html},
                show<run::RngCompareRequest, report::comparison_text, report::comparison_json,
                     report::html::generators_page>),
    add_command("rng emit", "Write a generator's raw little-endian words", {}, emit_words)};

}  // namespace
}  // namespace oddsmith::cli
