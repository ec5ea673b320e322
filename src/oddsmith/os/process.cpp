#include "oddsmith/os/process.h"

#include <fmt/format.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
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
  std::string bytes(lseek(fileno(file.get()), 0, SEEK_END), '\0');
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
    const int status = Child(arguments, {in.get(), out.get(), err.get()}).wait();
    return {status, contents(out), contents(err)};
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
  Ended ended = run_process(arguments, {input});
  if (ended.status != 0)
    throw std::runtime_error(fmt::format("{} failed: {}", arguments[0], trim(ended.err)));
  std::fputs(printable_lines(ended.err).c_str(), stderr);
  return std::move(ended.out);
}

}  // namespace oddsmith::os
