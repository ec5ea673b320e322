#include "tools/avr/tool.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <fstream>
#include <memory>
#include <stdexcept>
#include <system_error>
#include <utility>

#include "oddsmith/io/files.h"

namespace oddsmith::avr {
namespace {

struct EmbeddedSource {
  std::string_view path;
  std::string_view text;
};

constexpr EmbeddedSource embedded_sources[] = {
#include "embedded_sources.inc"
};

// Waits for the child when it goes, which is after its output has been closed.
class Child {
 public:
  explicit Child(pid_t id) : id_(id) {}
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child() { succeeds(); }

  bool succeeds() {
    if (id_ != 0) waitpid(std::exchange(id_, 0), &status_, 0);
    return status_ == 0;
  }

 private:
  pid_t id_;
  int status_ = -1;
};

std::string install_advice(std::string_view what) {
  return fmt::format(
      "{} is not installed. On Debian or Ubuntu:\n"
      "  sudo apt install gcc-avr avr-libc   # to build\n"
      "  sudo apt install g++ libsimavr-dev  # to simulate\n"
      "  sudo apt install avrdude            # to flash\n"
      "Oddsmith need not be built again.",
      what);
}

}  // namespace

Workshop::Workshop() {
  std::string name = std::filesystem::absolute(std::filesystem::temp_directory_path() / "oddsmith-XXXXXX");
  if (mkdtemp(name.data()) == nullptr) throw std::system_error(errno, std::generic_category(), name);
  root_ = name;
  for (const EmbeddedSource& source : embedded_sources) write(source.path, source.text);
}

Workshop::~Workshop() {
  std::error_code ignored;
  std::filesystem::remove_all(root_, ignored);
}

void Workshop::write(std::string_view name, std::string_view bytes) const {
  std::filesystem::create_directories((root_ / name).parent_path());
  if (!(std::ofstream(path(name), std::ios::binary) << bytes << std::flush)) {
    throw std::runtime_error("cannot write " + path(name));
  }
}

std::string Workshop::read(std::string_view name) const { return io::read_file(path(name), 1U << 24); }

Workshop::Outcome Workshop::run(const std::vector<std::string>& arguments,
                                const std::function<void(std::FILE*)>& read_output) const {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw std::system_error(errno, std::generic_category(), "pipe");
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addchdir_np(&actions, root_.c_str());
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "messages", O_WRONLY | O_CREAT | O_TRUNC, 0600);
  posix_spawn_file_actions_adddup2(&actions, read_output ? ends[1] : STDERR_FILENO, STDOUT_FILENO);
  std::vector<char*> argv(arguments.size() + 1);
  for (std::size_t i = 0; i < arguments.size(); ++i) argv[i] = const_cast<char*>(arguments[i].c_str());

  pid_t id = 0;
  const int error = posix_spawnp(&id, arguments.at(0).c_str(), &actions, nullptr, argv.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);
  Child child(error == 0 ? id : 0);
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> output(fdopen(ends[0], "rb"), std::fclose);
  if (error == ENOENT) throw std::runtime_error(install_advice(arguments[0]));
  if (error != 0) throw std::system_error(error, std::generic_category(), "cannot run " + arguments[0]);
  if (read_output) read_output(output.get());
  output.reset();
  return {child.succeeds(), read("messages")};
}

std::string Workshop::must_run(const std::vector<std::string>& arguments) const {
  Outcome outcome = run(arguments);
  if (outcome.succeeded) return std::move(outcome.messages);
  if (outcome.messages.find(".h: No such file") != std::string::npos) {
    throw std::runtime_error(install_advice(arguments[0].starts_with("avr-") ? "avr-libc" : "libsimavr"));
  }
  throw std::runtime_error(fmt::format("{} failed:\n{}", arguments[0], outcome.messages));
}

}  // namespace oddsmith::avr
