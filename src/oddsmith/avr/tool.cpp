#include "oddsmith/avr/tool.h"

#include <fmt/format.h>

#include <cstdlib>
#include <fstream>
#include <stdexcept>
#include <system_error>
#include <utility>

#include "oddsmith/base/detailed_error.h"
#include "oddsmith/os/files.h"
#include "oddsmith/os/process.h"

namespace oddsmith::avr {
namespace {

struct EmbeddedSource {
  std::string_view path;
  std::string_view text;
};

constexpr EmbeddedSource embedded_sources[] = {
#include "embedded_sources.inc"
};

DetailedError not_installed(std::string_view what) {
  return {fmt::format("{} is not installed. On Debian or Ubuntu:", what),
          "  sudo apt install gcc-avr avr-libc   # to build\n"
          "  sudo apt install g++ libsimavr-dev  # to simulate\n"
          "  sudo apt install avrdude            # to flash\n"
          "Oddsmith need not be built again."};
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

std::string Workshop::read(std::string_view name) const { return os::read_file(path(name), 1U << 24); }

Workshop::Outcome Workshop::run(const std::vector<std::string>& arguments,
                                const std::function<void(std::FILE*)>& read_output) const {
  // glibc 2.28 cannot start a program in another folder, but a shell can.
  constexpr int not_found = 127;
  std::vector<std::string> command = {"/bin/sh", "-c", R"(cd "$0" && exec "$@")", root_};
  command.insert(command.end(), arguments.begin(), arguments.end());
  const os::Ended ended = os::run_process(command, {.read_output = read_output});
  if (ended.status == not_found) throw not_installed(arguments[0]);
  return {ended.status == 0, ended.out + ended.err};
}

std::string Workshop::must_run(const std::vector<std::string>& arguments) const {
  Outcome outcome = run(arguments);
  if (outcome.succeeded) return std::move(outcome.messages);
  if (outcome.messages.find(".h: No such file") != std::string::npos) {
    throw not_installed(arguments[0].starts_with("avr-") ? "avr-libc" : "libsimavr");
  }
  throw DetailedError(arguments[0] + " failed:", outcome.messages);
}

}  // namespace oddsmith::avr
