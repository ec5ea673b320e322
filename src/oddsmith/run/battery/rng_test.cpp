#include "oddsmith/run/battery/rng_test.h"

#include "oddsmith/base/error.h"
#include "oddsmith/run/battery/command_words.h"
#include "oddsmith/run/packed_tallies.h"
#include "oddsmith/run/work_commands.h"

namespace oddsmith::run {
namespace {

class BatteryWork final : public Work {
 public:
  BatteryWork(const Stream& stream, battery::Request budget, const Host& host)
      : stream_(stream.open(budget.seed, host)), budget_(budget), is_seeded_(stream.is_seeded()) {}

  Extent extent() const override { return {1}; }

  void rehearse() override {
    budget_.max_bytes = std::min(budget_.max_bytes, rehearsal_bytes);
    play({0, 1}, {.jobs = 1});
  }

  void play(parallel::Range items, const parallel::Control& control) override {
    if (items.size() > 0) result_ = stream_.test(budget_, control);
  }

  std::string saved() const override { return pack(result_); }

  void merge(std::string_view saved) override { result_ = stream_.unpacked(saved); }

  WorkResult result(const parallel::Control& /*control*/) override {
    return RngTestResult{
        stream_.name, result_,
        status_of(result_.ending == battery::Ending::cancelled, result_.verdict == battery::Verdict::fail),
        stream_.reading, is_seeded_ ? std::optional(budget_.seed) : std::nullopt};
  }

 private:
  OpenStream stream_;
  battery::Request budget_;
  bool is_seeded_;
  battery::Result result_;
};

}  // namespace

Options RngTestRequest::options() {
  const auto checked_command = [](const std::string& line) { return command_words(line), line; };
  return {text("NAME", "NAME", generator, "A generator that `rng list` shows, or a file"),
          flag("--stdin", from_stdin, "Test the words or numbers of standard input")
              .not_for_jobs("a shard has no standard input; give `file`"),
          input("--file", "FILE", file, "Test those of a file"),
          value("--command", "COMMAND", command, checked_command,
                "Test those that a program prints; {seed} stands for the seed")
              .not_for_jobs(instead_of_a_command),
          word_options([this]() -> io::WordOptions& { return words; }),
          battery_options(budget)};
}

Stream RngTestRequest::stream() const {
  if (std::ranges::count(std::array{!generator.empty(), from_stdin, !file.empty(), !command.empty()}, true) !=
      1)
    throw Error("rng test takes exactly one of a generator's name, --stdin, --file and --command");
  Stream stream = !generator.empty() ? Stream::named(generator)
                  : !command.empty() ? Stream{Stream::Kind::command, command}
                                     : Stream{Stream::Kind::file, from_stdin ? "-" : file};
  if (stream.kind == Stream::Kind::built_in) refuse_for_built_in(words);
  stream.options = words;
  return stream;
}

std::unique_ptr<Work> RngTestRequest::work(const Host& host) const {
  return std::make_unique<BatteryWork>(stream(), budget, host);
}

RngTestResult perform(const RngTestRequest& request, const Host& host) {
  // A command must be stopped on an interruption, however soon that comes. Anything else can just be left.
  std::unique_ptr<Work> work = request.command.empty() ? request.work(host) : nullptr;
  const parallel::Control control = host.control();
  try {
    if (!work) work = request.work(host);
  } catch (const Error&) {
    if (!control.cancelled()) throw;
    battery::Result nothing;
    nothing.ending = battery::Ending::cancelled;
    return {request.command, nothing, Status::interrupted};
  }
  return std::get<RngTestResult>(work->complete(control));
}

}  // namespace oddsmith::run
