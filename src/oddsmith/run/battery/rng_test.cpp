#include "oddsmith/run/battery/rng_test.h"

#include "oddsmith/base/error.h"
#include "oddsmith/battery/disguise.h"
#include "oddsmith/battery/generators.h"
#include "oddsmith/run/packed_tallies.h"
#include "oddsmith/run/work_commands.h"

namespace oddsmith::run {
namespace {

class BatteryWork final : public Work {
 public:
  BatteryWork(std::string name, battery::Source source, battery::Request budget)
      : name_(std::move(name)), source_(std::move(source)), budget_(budget) {}

  Extent extent() const override { return {1}; }

  void rehearse() override {
    constexpr std::uint64_t enough_for_a_test = 1024;
    budget_.max_bytes = std::min(budget_.max_bytes, enough_for_a_test);
    play({0, 1}, {.jobs = 1});
  }

  void play(parallel::Range items, const parallel::Control& control) override {
    if (items.size() > 0) result_ = battery::run_battery(source_, budget_, control);
  }

  std::string saved() const override { return pack(result_); }

  void merge(std::string_view saved) override {
    auto read = unpack<battery::Result>(saved);
    Unpacker::expect(read.shape == source_.shape && !read.tests.empty() &&
                     static_cast<unsigned>(read.verdict) <= static_cast<unsigned>(battery::Verdict::fail) &&
                     static_cast<unsigned>(read.ending) < static_cast<unsigned>(battery::Ending::cancelled));
    result_ = std::move(read);
  }

  WorkResult result(const parallel::Control& /*control*/) override {
    return RngTestResult{
        name_, result_,
        status_of(result_.ending == battery::Ending::cancelled, result_.verdict == battery::Verdict::fail)};
  }

 private:
  std::string name_;
  battery::Source source_;
  battery::Request budget_;
  battery::Result result_;
};

// The first read refuses an input that is something else.
battery::Source raw_words_of(const Input& input, battery::Shape shape) {
  return {shape,
          [input, shape, start = std::string(), is_checked = false](std::span<std::byte> bytes) mutable {
            if (!std::exchange(is_checked, true)) {
              start.resize(battery::disguise_bytes);
              start.resize(input.read(start.data(), start.size()));
              if (const auto disguise = battery::disguise_of(std::as_bytes(std::span(start)), shape))
                throw Error(Location{input.name}, "no verdict. {}", *disguise);
            }
            const std::size_t kept = start.copy(reinterpret_cast<char*>(bytes.data()), bytes.size());
            start.erase(0, kept);
            return kept + (kept < bytes.size() ? input.read(bytes.data() + kept, bytes.size() - kept) : 0);
          }};
}

}  // namespace

Options battery_options(battery::Request& budget) {
  return {
      value("--max-bytes", "N", budget.max_bytes, parse_bytes, "Stop after so many bytes, such as 1M or 16G")
          .by_default(fmt::format("{}M", budget.max_bytes >> 20)),
      seed_option(budget.seed)};
}

Options RngTestRequest::options() {
  return {text("NAME", "NAME", generator, "A generator that `rng list` shows"),
          flag("--stdin", from_stdin, "Test raw little-endian words from standard input")
              .not_for_jobs("a shard has no standard input; give `file`"),
          input("--file", "FILE", file, "Test raw little-endian words from a file"),
          count("--word", word, "Bits in each word of the input: 8, 16, 32 or 64", 8, 64).by_default("32"),
          count("--bits", bits, "How many of a word's lowest bits are random", 1, 64).by_default("all"),
          battery_options(budget)};
}

std::unique_ptr<Work> RngTestRequest::work(const Host& host) const {
  if (std::ranges::count(std::array{!generator.empty(), from_stdin, !file.empty()}, true) != 1)
    throw Error("rng test takes exactly one of a generator's name, --stdin and --file");
  if (generator.empty() || generator == "-") {
    const Input words = host.open(file.empty() ? "-" : file);
    const battery::Shape shape = {word.value_or(32), bits.value_or(word.value_or(32))};
    return std::make_unique<BatteryWork>(words.name, raw_words_of(words, shape), budget);
  }
  if (word || bits)
    throw Error("--word and --bits describe --stdin or --file; a built-in generator has its own");
  const battery::Generator& built_in = battery::find_generator(generator);
  return std::make_unique<BatteryWork>(std::string(built_in.name), built_in.open(budget.seed), budget);
}

RngTestResult perform(const RngTestRequest& request, const Host& host) {
  return std::get<RngTestResult>(request.work(host)->complete(host.control()));
}

}  // namespace oddsmith::run
