#include <fcntl.h>
#include <unistd.h>

#include <stdexcept>

#include "oddsmith/batch/battery_work.h"
#include "oddsmith/io/files.h"
#include "oddsmith/report/battery.h"
#include "tools/cli/batch_command.h"
#include "tools/cli/rng_flags.h"

namespace oddsmith::cli {
namespace {

class RngTest : public BatchCommand {
 public:
  void declare(Flags& flags) override {
    flags.text("NAME", "NAME", name_, "A generator that `rng list` shows");
    flags.on("--stdin", stdin_, "Test raw little-endian words from standard input");
    flags.text("--file", "FILE", path_, "Test raw little-endian words from a file");
    flags.count("--word", word_, "", 8, 64).help =
        "Bits in each word of the input: 8, 16, 32 or 64 (default 32)";
    flags.count("--bits", bits_, "", 1, 64).help =
        "How many of a word's lowest bits are random (default all)";
    add_battery_flags(flags, request_);
    machine_.declare(flags);
    add_json_flag(flags, json_);
  }

  Exit run() override {
    batch::BatteryWork test = load();
    test.play({0, 1}, machine_.control());
    print(json_ ? report::json_text(test.json()) : report::battery_text(test.name(), test.result()));
    if (test.result().ending == battery::Ending::cancelled) return Exit::interrupted;
    return test.failed() ? Exit::failed : Exit::done;
  }

  std::unique_ptr<BatchCommand> fresh() const override { return std::make_unique<RngTest>(); }
  std::unique_ptr<batch::Work> work() override { return std::make_unique<batch::BatteryWork>(load()); }

 private:
  batch::BatteryWork load() const {
    if (static_cast<int>(!name_.empty()) + static_cast<int>(stdin_) + static_cast<int>(!path_.empty()) != 1) {
      throw std::invalid_argument("rng test takes exactly one of a generator's name, --stdin and --file");
    }
    if (name_.empty() || name_ == "-") return load_input(path_.empty() ? "-" : path_);
    if (word_ != 0 || bits_ != 0) {
      throw std::invalid_argument(
          "--word and --bits describe --stdin or --file; a built-in generator has its own");
    }
    const battery::Generator& generator = battery::find_generator(name_);
    return {std::string(generator.name), generator.open(request_.seed), request_};
  }

  batch::BatteryWork load_input(const std::string& path) const {
    if (path == "-" && isatty(STDIN_FILENO) != 0) {
      throw std::invalid_argument("standard input is a terminal: pipe a generator's raw words into it");
    }
#ifdef F_SETPIPE_SZ
    // Saves thousands of switches between the writer and us. Refused, harmlessly, if the input is no pipe.
    if (path == "-") fcntl(STDIN_FILENO, F_SETPIPE_SZ, 1 << 20);
#endif
    const auto file = std::make_shared<io::InputFile>(path);
    const auto word = static_cast<unsigned>(word_ == 0 ? 32 : word_);
    const auto read = [file](std::span<std::byte> bytes) { return file->read(bytes.data(), bytes.size()); };
    return {file->name(), {{word, bits_ == 0 ? word : static_cast<unsigned>(bits_)}, read}, request_};
  }

  std::string name_;
  bool stdin_ = false;
  std::string path_;
  std::uint64_t word_ = 0;
  std::uint64_t bits_ = 0;
  battery::Request request_;
  MachineFlags machine_;
  bool json_ = false;
};

const Registration<RngTest> rng_test("rng test", "Search a generator, a pipe or a file for flaws");

}  // namespace
}  // namespace oddsmith::cli
