// The commands for generators.
#include <unistd.h>
#include <algorithm>
#include <csignal>

#include "oddsmith/base/error.h"
#include "oddsmith/platform/platform.h"
#include "oddsmith/report/battery/battery.h"
#include "tools/cli/command.h"

namespace oddsmith::cli {
namespace {

Input open_words(const run::Host& host, const std::string& path) {
  if (path == "-" && isatty(STDIN_FILENO) != 0)
    throw Error("standard input is a terminal: pipe a generator's output into it");
  // Saves thousands of switches between the writer and us. Refused, harmlessly, if the input is no pipe.
  if (path == "-") platform::widen_pipe(STDIN_FILENO, 1 << 20);
  return host.open(path);
}

run::Host host_for_words(Console& console) {
  run::Host host = console.host();
  host.open = std::bind_front(open_words, host);
  return host;
}

constexpr std::string_view without_seed =
    "on words that are read; it seeds a built-in generator, or stands for {seed} in a command";

run::Status test_generator(run::RngTestRequest& request, Console& console) {
  console.refuse_idle(!request.stream().is_seeded(), {"--seed"}, without_seed);
  const auto result = run::perform(request, host_for_words(console));
  console.show(views_of(result, report::battery_text, report::battery_json, report::html::battery_page));
  return result.status;
}

run::Status compare_generators(run::RngCompareRequest& request, Console& console) {
  console.refuse_idle(
      !request.streams.empty() && std::ranges::none_of(request.streams, &run::Stream::is_seeded),
      {"--seed", "--seeds"}, without_seed);
  const auto result = run::perform(request, host_for_words(console));
  console.show(
      views_of(result, report::comparison_text, report::comparison_json, report::html::generators_page));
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
    add_command("rng test", "Search a generator, a pipe or a file for flaws",
                {Flag::machine, Flag::json, Flag::html}, test_generator,
                "Raw words are little-endian. Text and floats are recognised, and the report says how they "
                "were read.\n"
                "  oddsmith rng test --file rolls.txt --range 1..6\n"
                "  oddsmith rng test --command './my_generator {seed}' --word 32 --bits 31"),
    add_command("rng list", "List the built-in generators", {Flag::json},
                show<run::RngListRequest, report::generator_list_text, report::generator_list_json>),
    add_command(
        "rng compare", "Tabulate the speed and quality of generators",
        {Flag::machine, Flag::json, Flag::html}, compare_generators,
        "--word, --bits, --shift, --format, --range and --skip describe the file or command that they "
        "follow.\n"
        "Before the first they describe every one.\n"
        "A command is run without a shell.\n"
        "  oddsmith rng compare pcg32 --file old.bin --bits 31 --command './new {seed}' --word 64 --seeds 5"),
    add_command("rng emit", "Write a generator's raw little-endian words", {}, emit_words)};

}  // namespace
}  // namespace oddsmith::cli
