#include "oddsmith/os/process.h"

#include <fmt/format.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdlib>
#include <future>
#include <memory>
#include <system_error>
#include <utility>

#include "oddsmith/base/numbers.h"
#include "oddsmith/base/printable.h"
#include "oddsmith/os/spawn.h"
#include "oddsmith/platform/platform.h"

namespace oddsmith::os {
namespace {
namespace process {

using Stream = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

void require(bool holds) {
  if (!holds) throw std::system_error(errno, std::generic_category(), "cannot talk to another program");
}

Stream stream_of(int descriptor, const char* mode) {
  require(descriptor >= 0);
  return {fdopen(descriptor, mode), std::fclose};
}

// Unlike a pipe, it never makes either side wait.
Stream memory_file(const std::string& bytes = "") {
  Stream file = stream_of(platform::open_memory_file(), "rb");
  require(bytes.empty() || pwrite(fileno(file.get()), bytes.data(), bytes.size(), 0) == std::ssize(bytes));
  return file;
}

std::string contents(const Stream& file) {
  struct stat about{};
  require(fstat(fileno(file.get()), &about) == 0);
  std::string bytes(about.st_size, '\0');
  require(pread(fileno(file.get()), bytes.data(), bytes.size(), 0) == std::ssize(bytes));
  return bytes;
}

class Child {
 public:
  // `streams` become its standard input, output and error.
  Child(const std::vector<std::string>& arguments, const std::array<std::FILE*, 3>& streams) {
    const int error = spawn(arguments, {{fileno(streams[0]), fileno(streams[1]), fileno(streams[2])}}, id_);
    if (error != 0) throw std::system_error(error, std::generic_category(), "cannot run " + arguments[0]);
  }
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child() { wait(); }

  int wait() {
    while (id_ != 0 && waitpid(id_, &status_, 0) < 0 && errno == EINTR) continue;
    id_ = 0;
    return WIFEXITED(status_) ? WEXITSTATUS(status_) : 128 + WTERMSIG(status_);
  }

 private:
  pid_t id_ = 0;
  int status_ = -1;
};

}  // namespace process
}  // namespace

Ended run_process(const std::vector<std::string>& arguments, const Launch& launch) {
  using namespace process;
  const Stream in = memory_file(std::string(launch.input)), err = memory_file();
  if (!launch.read_output) {
    const Stream out = memory_file();
    Child child(arguments, {in.get(), out.get(), err.get()});
    std::future<int> status =
        std::async(launch.while_waiting ? std::launch::async : std::launch::deferred, &Child::wait, &child);
    while (status.wait_for(std::chrono::seconds(1)) == std::future_status::timeout)
      launch.while_waiting(contents(err));
    return {status.get(), contents(out), contents(err)};
  }
  std::array<int, 2> ends{};
  require(platform::open_pipe(ends));
  Stream ours = stream_of(ends[0], "rb"), theirs = stream_of(ends[1], "wb");
  Child child(arguments, {in.get(), theirs.get(), err.get()});
  theirs.reset();
  // Our end closes before the wait, even if the reader throws, or a child with more to say would never end.
  launch.read_output(Stream(std::move(ours)).get());
  return {child.wait(), "", contents(err)};
}

std::string process_output(const std::vector<std::string>& arguments, std::string_view input) {
  std::size_t shown = 0;
  const auto pass_on = [&shown](std::string_view err) {
    std::fputs(printable_lines(std::string(err.substr(std::exchange(shown, err.size())))).c_str(), stderr);
  };
  Ended ended = run_process(arguments, {.input = input, .while_waiting = pass_on});
  if (ended.status != 0)
    throw std::runtime_error(fmt::format("{} failed: {}", arguments[0], trim(ended.err)));
  pass_on(ended.err);
  return std::move(ended.out);
}

void forget_variables(std::string_view prefix) {
  std::vector<std::string> names;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view text = *entry;
    if (text.starts_with(prefix)) names.emplace_back(text.substr(0, text.find('=')));
  }
  for (const std::string& name : names) unsetenv(name.c_str());
}

}  // namespace oddsmith::os
