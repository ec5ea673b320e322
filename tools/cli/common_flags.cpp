#include "tools/cli/common_flags.h"

#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <system_error>

#include "oddsmith/report/text.h"
#include "oddsmith/simd/targets.h"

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

}  // namespace

void add_seed_flag(Flags& flags, std::uint64_t& seed) {
  flags.count("--seed", seed, "The same seed gives the same result anywhere");
}

void add_json_flag(Flags& flags, bool& json) { flags.on("--json", json, "Print one JSON object"); }

void MachineFlags::declare(Flags& flags) {
  flags.count("--jobs", jobs_, "", 1, 1 << 16).help = "Cores to use (default all)";
  flags.add("--simd", "TARGET", "auto, or a SIMD target that --version lists", simd::select_target);
}

parallel::Control MachineFlags::control() const {
  catch_interrupts();
  parallel::Control control{.jobs = static_cast<unsigned>(jobs_), .cancel = &interrupted};
  if (isatty(STDERR_FILENO) != 0) control.progress = progress_line();
  return control;
}

void print(std::string_view text) {
  if (progress_on_screen.exchange(false)) std::fputs(wipe_line, stderr);
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
  }
}

}  // namespace oddsmith::cli
