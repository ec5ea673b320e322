#include "oddsmith/os/running_program.h"

#include <fmt/format.h>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstring>
#include <system_error>
#include <utility>

#include "oddsmith/base/numbers.h"
#include "oddsmith/os/spawn.h"
#include "oddsmith/platform/platform.h"

namespace oddsmith::os {
namespace {

constexpr int program_pipe_bytes = 1 << 20;
constexpr int program_patience_ms = 100;

void close_pipe_end(int& end) {
  if (end >= 0) close(std::exchange(end, -1));
}

}  // namespace

RunningProgram::RunningProgram(const std::vector<std::string>& arguments, std::string name,
                               const std::atomic<bool>* cancel)
    : name_(std::move(name)), cancel_(cancel) {
  std::array<int, 2> output = {-1, -1}, errors = {-1, -1};
  int error = platform::open_pipe(output) && platform::open_pipe(errors) ? 0 : errno;
  output_ = output[0];
  errors_ = errors[0];
  if (error == 0) {
    platform::widen_pipe(output_, program_pipe_bytes);  // Saves thousands of switches between it and us.
    error = spawn(arguments, {.streams = {Spawn::nothing, output[1], errors[1]}, .has_own_group = true}, id_);
  }
  close_pipe_end(output[1]);
  close_pipe_end(errors[1]);
  if (error == 0) return;
  close_pipe_end(output_);
  close_pipe_end(errors_);
  const std::string& program = arguments[0];
  const bool is_here = program.find('/') == program.npos && access(program.c_str(), X_OK) == 0;
  throw std::system_error(
      error, std::generic_category(),
      fmt::format("cannot run {}{}", program,
                  is_here ? fmt::format(" (for the one in this folder, write ./{})", program) : ""));
}

RunningProgram::~RunningProgram() {
  kill(-id_, SIGTERM);
  close_pipe_end(output_);
  await_exit(2 * program_patience_ms);
  // It has not been reaped, so its number is still its own.
  kill(-id_, SIGKILL);
  kill(id_, SIGKILL);
  close_pipe_end(errors_);
  while (waitpid(id_, nullptr, 0) < 0 && errno == EINTR) continue;
}

std::size_t RunningProgram::read(void* buffer, std::size_t size) {
  std::size_t got = 0;
  while (got < size && output_ >= 0 && !is_cancelled())
    got += read_some(static_cast<char*>(buffer) + got, size - got, program_patience_ms);
  while (got < size && !has_exited_ && !is_cancelled()) await_exit(program_patience_ms);
  if (got < size) check_end();
  return got;
}

void RunningProgram::check_end() {
  using Clock = std::chrono::steady_clock;
  const auto end = Clock::now() + std::chrono::milliseconds(program_patience_ms);
  std::vector<char> unwanted(1 << 16);
  for (std::size_t got = 0;
       output_ >= 0 && got <= program_pipe_bytes && Clock::now() < end && !is_cancelled();)
    got += read_some(unwanted.data(), unwanted.size(), program_patience_ms);
  await_exit(output_ < 0 ? program_patience_ms : 0);
  if (failure_.empty() || is_cancelled()) return;
  for (int i = 0; i < 16 && errors_ >= 0; ++i) read_some(nullptr, 0, 0);
  const std::string_view said = trim(last_errors_);
  throw std::runtime_error(fmt::format("no verdict. The command `{}` {}{}{}", name_, failure_,
                                       said.empty() ? "" : ", and said: ", said));
}

// Its standard error is read too, or it could stall on that. Only the end is kept.
std::size_t RunningProgram::read_some(char* buffer, std::size_t size, int milliseconds) {
  constexpr std::size_t most_kept = 500;
  std::array<pollfd, 2> ends = {{{size > 0 ? output_ : -1, POLLIN, 0}, {errors_, POLLIN, 0}}};
  if (poll(ends.data(), ends.size(), milliseconds) <= 0) return 0;
  const auto take = [](int& end, char* bytes, std::size_t most) -> std::size_t {
    const ssize_t got = ::read(end, bytes, most);
    if (got == 0 || (got < 0 && errno != EINTR)) close_pipe_end(end);
    return std::max<ssize_t>(got, 0);
  };
  if (ends[1].revents != 0) {
    std::array<char, 4096> text{};
    last_errors_.append(text.data(), take(errors_, text.data(), text.size()));
    last_errors_.erase(0, last_errors_.size() - std::min(last_errors_.size(), most_kept));
  }
  return ends[0].revents != 0 ? take(output_, buffer, size) : 0;
}

void RunningProgram::await_exit(int milliseconds) {
  using Clock = std::chrono::steady_clock;
  for (const auto end = Clock::now() + std::chrono::milliseconds(milliseconds); !has_exited_;
       read_some(nullptr, 0, 1)) {
    siginfo_t ended{};
    has_exited_ = waitid(P_PID, id_, &ended, WEXITED | WNOHANG | WNOWAIT) != 0 || ended.si_pid != 0;
    if (ended.si_pid != 0 && ended.si_code != CLD_EXITED) {
      failure_ = fmt::format("was killed by signal {} ({})", ended.si_status, strsignal(ended.si_status));
    } else if (ended.si_pid != 0 && ended.si_status != 0) {
      failure_ = fmt::format("exited with {}", ended.si_status);
    }
    if (has_exited_ || Clock::now() >= end) return;
  }
}

}  // namespace oddsmith::os
