#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <stdexcept>
#include <system_error>

#include "oddsmith/battery/generators.h"
#include "oddsmith/io/numbers.h"
#include "tools/cli/command.h"
#include "tools/cli/common_flags.h"

namespace oddsmith::cli {
namespace {

class RngEmit : public Command {
 public:
  void declare(Flags& flags) override {
    flags.text("NAME", "NAME", name_, "A generator that `rng list` shows").required();
    flags.add("--bytes", "N", "How many bytes to write, such as 64K or 1G (default: until the reader stops)",
              [this](const std::string& text) { bytes_ = io::parse_bytes(text); });
    add_seed_flag(flags, seed_);
  }

  Exit run() override {
    const battery::Source source = battery::find_generator(name_).open(seed_);
    if (isatty(STDOUT_FILENO) != 0) {
      throw std::invalid_argument("rng emit writes raw bytes: send them to a file or a pipe");
    }
    // A reader that has seen enough is how an endless stream ends, and is no error.
    std::signal(SIGPIPE, SIG_IGN);
    try {
      write(source);
    } catch (const std::system_error& error) {
      if (error.code() != std::errc::broken_pipe) throw;
    }
    return Exit::done;
  }

 private:
  void write(const battery::Source& source) const {
    std::string buffer(1 << 16, '\0');
    for (std::uint64_t left = bytes_; left > 0;) {
      source.read(std::as_writable_bytes(std::span(buffer)));
      const std::size_t size = std::min<std::uint64_t>(left, buffer.size());
      print({buffer.data(), size});
      left -= size;
    }
  }

  std::string name_;
  std::uint64_t bytes_ = UINT64_MAX;
  std::uint64_t seed_ = default_seed;
};

const Registration<RngEmit> rng_emit("rng emit", "Write a generator's raw little-endian words");

}  // namespace
}  // namespace oddsmith::cli
