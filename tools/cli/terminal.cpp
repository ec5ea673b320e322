#include "tools/cli/terminal.h"

#include <sys/stat.h>
#include <unistd.h>
#include <atomic>
#include <chrono>
#include <cstdio>
#include <system_error>

#include "oddsmith/base/detailed_error.h"
#include "oddsmith/report/text/text.h"

namespace oddsmith::cli {
namespace {

std::atomic<bool> progress_on_screen{false};
constexpr const char* wipe_line = "\r\033[K";

void wipe_progress() {
  if (progress_on_screen.exchange(false)) std::fputs(wipe_line, stderr);
}

}  // namespace

void print(std::string text) { print_bytes(printable_lines(std::move(text))); }

void print_bytes(std::string_view bytes) {
  wipe_progress();
  if (std::fwrite(bytes.data(), 1, bytes.size(), stdout) != bytes.size() || std::fflush(stdout) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
  }
}

void print_aside(std::string lines) {
  wipe_progress();
  std::fputs(printable_lines(std::move(lines)).c_str(), stderr);
}

void print_note(const std::string& text) { print_aside("oddsmith: " + printable(text) + "\n"); }

void print_error(const std::exception& error) {
  const auto* const detailed = dynamic_cast<const DetailedError*>(&error);
  if (detailed == nullptr) return print_note(error.what());
  print_note(std::string(detailed->first_line()));
  print_aside(detailed->details() + "\n");
}

std::function<void(std::uint64_t, std::uint64_t)> progress_line() {
  if (isatty(STDERR_FILENO) == 0) return nullptr;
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

bool are_streams_joined() {
  struct stat out{}, err{};
  return fstat(STDOUT_FILENO, &out) == 0 && fstat(STDERR_FILENO, &err) == 0 && out.st_dev == err.st_dev &&
         out.st_ino == err.st_ino;
}

}  // namespace oddsmith::cli
