#include "tools/cli/console.h"

#include <unistd.h>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <set>
#include <system_error>

#include "oddsmith/base/error.h"
#include "oddsmith/batch/shell.h"
#include "oddsmith/os/files.h"
#include "oddsmith/report/text/text.h"
#include "oddsmith/simd/targets.h"
#include "tools/cli/report_path.h"

namespace oddsmith::cli {
namespace {

std::atomic<bool> interrupted{false};
std::atomic<bool> progress_on_screen{false};
constexpr const char* wipe_line = "\r\033[K";

void catch_interrupts() {
  struct sigaction action{};
  // `timeout` signals the child and then its group, so only a signal a second after the first one kills.
  action.sa_handler = [](int signal) {
    static std::atomic<std::time_t> first{0};
    const std::time_t now = std::time(nullptr);
    if (!interrupted.exchange(true)) {
      first = now;
    } else if (first != 0 && now > first + 1) {
      std::signal(signal, SIG_DFL);
      std::raise(signal);
    }
  };
  action.sa_flags = SA_RESTART;
  sigaction(SIGINT, &action, nullptr);
  sigaction(SIGTERM, &action, nullptr);
}

auto progress_line() {
  using Clock = std::chrono::steady_clock;
  constexpr auto pause = std::chrono::milliseconds(250);
  return [pause, next = Clock::now() + pause](std::uint64_t claimed, std::uint64_t total) mutable {
    if (Clock::now() < next) return;
    next = Clock::now() + pause;
    const double fraction = static_cast<double>(claimed) / static_cast<double>(total);
    progress_on_screen = true;
    fmt::print(stderr, "{}{:3.0f}% {}", wipe_line, 100 * fraction, report::bar(fraction, 40));
  };
}

run::Option report_option(const char* name, std::string& path, const std::string& other_path,
                          const char* help) {
  return run::text(name, "FILE", path, help).then([&path, &other_path] {
    check_report_path(path);
    if (path == other_path) throw Error("--html and --dot cannot both go to {}", path);
  });
}

void write_report(const std::string& path, std::string_view text) {
  path == "-" ? print(text) : os::write_file(path, text);
}

}  // namespace

run::Options Console::options(const std::vector<Flag>& flags) {
  const std::array<run::Options, 5> rows = {
      {{run::count("--jobs", jobs, "Cores to use", 1, 1 << 16).by_default("all"),
        run::Option{"--simd", "TARGET", "auto, or a SIMD target that --version lists", simd::select_target}},
       {run::count("--jobs", jobs, "Changes nothing: a sampler is one stream").by_default(""),
        run::Option{"--simd", "TARGET", "Changes nothing", simd::select_target}},
       {run::flag("--json", json, "Print one JSON object")},
       {report_option("--html", html_path, dot_path, "Write a page with charts, which opens offline")},
       {report_option("--dot", dot_path, html_path,
                      "Write the flow diagram for Graphviz; - for standard output")}}};
  run::Options chosen;
  for (const Flag flag : flags) chosen = {chosen, rows.at(static_cast<std::size_t>(flag))};
  return chosen;
}

run::Host Console::host() const {
  const auto control = [cores = jobs] {
    catch_interrupts();
    parallel::Control made{.jobs = cores, .cancel = &interrupted};
    if (isatty(STDERR_FILENO) != 0) made.progress = progress_line();
    return made;
  };
  const auto tell_once = [](const std::string& name, const std::vector<std::string>& repairs) {
    constexpr std::size_t most_told = 20;
    static std::set<std::string> told;  // A batch reads its world for every run.
    if (told.insert(name).second) print_repairs(repairs, most_told);
  };
  return {os::open_file, control, print_note, tell_once};
}

void Console::show(const Views& views) const {
  deliver(json ? report::json_text(views.json()) : views.text(), views);
}

void Console::deliver(std::string_view summary, const Views& views) const {
  if (html_path != "-" && dot_path != "-") print(summary);
  if (!html_path.empty()) {
    const std::string typed = batch::shell_words({program_arguments().begin(), program_arguments().end()});
    write_report(html_path, report::html::page_text(views.page(), "oddsmith " + typed));
  }
  if (!dot_path.empty()) write_report(dot_path, views.dot());
}

void print(std::string_view text) {
  if (progress_on_screen.exchange(false)) std::fputs(wipe_line, stderr);
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
  }
}

void print_note(const std::string& text) {
  print("");
  // A log on a full disk must not stop a shard.
  std::fprintf(stderr, "oddsmith: %s\n", report::printable(text).c_str());
}

void print_repairs(const std::vector<std::string>& repairs, std::size_t most) {
  for (std::size_t i = 0; i < std::min(repairs.size(), most); ++i)
    fmt::print(stderr, "repair: {}\n", report::printable(repairs[i]));
  if (repairs.size() > most)
    fmt::print(stderr, "repair: {} more, which `oddsmith import` lists\n", repairs.size() - most);
}

}  // namespace oddsmith::cli
