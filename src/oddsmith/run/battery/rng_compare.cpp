#include "oddsmith/run/battery/rng_compare.h"

#include <algorithm>
#include <tuple>

#include "oddsmith/base/error.h"
#include "oddsmith/battery/generators.h"
#include "oddsmith/battery/speed.h"
#include "oddsmith/run/battery/command_words.h"
#include "oddsmith/run/packed_tallies.h"
#include "oddsmith/run/work_commands.h"

namespace oddsmith::run {
namespace {
namespace rng_compare {

using Kind = Stream::Kind;

constexpr unsigned most_seeds = 10'000;

bool is_own(const Stream& stream) { return stream.kind != Kind::built_in; }

// Each with all the options that hold for it.
std::vector<Stream> chosen_streams(const RngCompareRequest& request) {
  std::vector<Stream> streams = request.streams;
  const auto last_own = std::find_if(streams.rbegin(), streams.rend(), is_own);
  if (last_own == streams.rend()) refuse_for_built_in(request.defaults);
  const auto is_described = [](const Stream& stream) { return !stream.options.is_empty(); };
  if (request.defaults.is_empty() && std::ranges::count_if(streams, is_own) > 1 &&
      std::ranges::count_if(streams, is_described) == 1 && is_described(*last_own)) {
    throw Error(
        "do the flags after {} describe it alone, or every file and command? For every one, put them before "
        "the first. For it alone, put it and its flags first",
        last_own->text);
  }
  for (Stream& stream : streams) stream.options = stream.options.with_defaults(request.defaults);
  if (std::ranges::count_if(
          streams, [](const Stream& stream) { return stream.kind == Kind::file && stream.text == "-"; }) > 1)
    throw Error("standard input can be read only once");
  if (streams.empty()) {
    for (const battery::Generator& generator : battery::generators())
      streams.push_back({Kind::built_in, std::string(generator.name)});
  }
  return streams;
}

ComparedStream empty_row(const Stream& stream, const OpenStream& first) {
  ComparedStream row{stream.is_seeded() ? stream.text : first.name, stream.kind, {}, {}, first.reading};
  if (stream.kind == Kind::built_in) {
    const battery::Generator& generator = battery::find_generator(stream.text);
    row.state_bytes = generator.state_bytes;
    row.used_in = generator.used_in;
  }
  return row;
}

// The streams take turns within each seed, so that every shard has its share of the slow ones.
class SeedsWork final : public Work {
 public:
  SeedsWork(const RngCompareRequest& request, Host host)
      : streams_(chosen_streams(request)),
        budget_(request.budget),
        seeds_(request.seeds),
        host_(std::move(host)) {}

  Extent extent() const override { return {streams_.size() * seeds_}; }

  void rehearse() override {
    budget_.max_bytes = std::min(budget_.max_bytes, rehearsal_bytes);
    play({0, streams_.size()}, {.jobs = 1});
  }

  void play(parallel::Range items, const parallel::Control& control) override {
    for (std::uint64_t item = items.begin; item < items.end && !control.cancelled(); ++item) {
      const Stream& stream = streams_[item % streams_.size()];
      if (item >= streams_.size() && !stream.is_seeded()) continue;
      battery::Request budget = budget_;
      budget.seed += item / streams_.size();
      tests_[item] = pack(stream.open(budget.seed, host_).test(budget, {control.jobs, control.cancel}));
    }
  }

  std::string saved() const override { return pack(tests_); }
  void merge(std::string_view saved) override { tests_.merge(unpack<decltype(tests_)>(saved)); }

  WorkResult result(const parallel::Control& /*control*/) override {
    RngCompareResult result{{}, budget_, seeds_};
    for (std::size_t place = 0; place < streams_.size(); ++place) {
      const Stream& stream = streams_[place];
      const OpenStream first = stream.open(budget_.seed, host_);
      ComparedStream& row = result.rows.emplace_back(empty_row(stream, first));
      for (std::uint64_t i = 0; i < (stream.is_seeded() ? seeds_ : 1); ++i) {
        const auto test = tests_.extract(i * streams_.size() + place);
        Unpacker::expect(!test.empty());
        row.runs.push_back({stream.is_seeded() ? std::optional(budget_.seed + i) : std::nullopt,
                            first.unpacked(test.mapped())});
      }
    }
    return result;
  }

 private:
  std::vector<Stream> streams_;
  battery::Request budget_;
  unsigned seeds_;
  Host host_;
  std::map<std::uint64_t, std::string> tests_;  // packed, by item
};

class Comparer {
 public:
  Comparer(const RngCompareRequest& request, const Host& host)
      : request_(request), host_(host), streams_(chosen_streams(request)), control_(host.control()) {}

  RngCompareResult run() {
    RngCompareResult result{{}, request_.budget, request_.seeds};
    try {
      // A pipe cannot be read twice, so what is opened to be checked is kept for the first seed.
      std::vector<OpenStream> checked;
      checked.reserve(streams_.size());
      for (const Stream& stream : streams_) checked.push_back(check(stream));
      for (std::size_t i = 0; i < streams_.size(); ++i) {
        ComparedStream row = compare(streams_[i], std::move(checked[i]));
        if (control_.cancelled()) break;
        result.rows.push_back(std::move(row));
      }
    } catch (const Error&) {
      // A command's output ends at the interruption, perhaps too soon to be read.
      if (!control_.cancelled()) throw;
    }
    result.status = status_of(result.rows.size() < streams_.size());
    return result;
  }

 private:
  unsigned seeds_of(const Stream& stream) const { return stream.is_seeded() ? request_.seeds : 1; }

  OpenStream check(const Stream& stream) {
    total_ += seeds_of(stream);
    for (unsigned i = 1; stream.kind == Kind::file && i < seeds_of(stream); ++i)
      stream.open(request_.budget.seed + i, host_);
    return stream.open(request_.budget.seed, host_);
  }

  ComparedStream compare(const Stream& stream, OpenStream first) {
    ComparedStream row = empty_row(stream, first);
    std::optional<OpenStream> unread = std::move(first);
    for (unsigned i = 0; i < seeds_of(stream) && !control_.cancelled(); ++i) {
      if (control_.progress) control_.progress(done_++, total_);
      battery::Request budget = request_.budget;
      budget.seed += i;
      const OpenStream open = unread ? *std::exchange(unread, {}) : stream.open(budget.seed, host_);
      row.runs.push_back({stream.is_seeded() ? std::optional(budget.seed) : std::nullopt,
                          open.test(budget, {control_.jobs, control_.cancel})});
      if (&row.worst() == &row.runs.back()) row.reading = open.reading;
    }
    if (control_.cancelled()) return row;
    const auto open = [&] { return stream.open(request_.budget.seed, host_).source; };
    if (stream.kind == Kind::command) row.bytes_per_second = battery::speed_from_start(open);
    if (stream.kind == Kind::built_in) row.bytes_per_second = battery::best_speed(open());
    return row;
  }

  const RngCompareRequest& request_;
  const Host& host_;
  std::vector<Stream> streams_;
  parallel::Control control_;
  std::uint64_t done_ = 0, total_ = 0;
};

}  // namespace rng_compare
}  // namespace

Options RngCompareRequest::options() {
  using namespace rng_compare;
  const auto file = [](const std::string& path) { return Stream{Kind::file, path}; };
  const auto command = [](const std::string& line) {
    return command_words(line), Stream{Kind::command, line};
  };
  Option file_row =
      values("--file", "FILE", streams, file, "A file of words or numbers; - for standard input");
  file_row.is_input = true;
  Options in_order = {
      values("NAME", "NAME", streams, Stream::named, "Generators that `rng list` shows, or files")
          .by_default("all the built-in ones"),
      std::move(file_row),
      values("--command", "COMMAND", streams, command,
             "A program that prints them, with its arguments; {seed} stands for the seed")
          .not_for_jobs(instead_of_a_command),
      word_options([this]() -> io::WordOptions& {
        const auto last_own = std::find_if(streams.rbegin(), streams.rend(), is_own);
        return last_own == streams.rend() ? defaults : last_own->options;
      })};
  for (Option& row : in_order) row.is_in_order = true;
  return {in_order, battery_options(budget),
          count("--seeds", seeds,
                "Test so many seeds, from --seed up. A file or a command without {seed} is tested once", 1,
                most_seeds)};
}

std::unique_ptr<Work> RngCompareRequest::work(const Host& host) const {
  // A job's keys have no order, so those that describe words are for every file.
  RngCompareRequest unordered = *this;
  for (Stream& stream : unordered.streams) {
    if (!stream.options.is_empty()) unordered.defaults = std::exchange(stream.options, {});
  }
  return std::make_unique<rng_compare::SeedsWork>(unordered, host);
}

const SeedRun& ComparedStream::worst() const {
  return *std::ranges::min_element(runs, {}, [](const SeedRun& run) {
    const bool fails = run.result.verdict == battery::Verdict::fail;
    return std::tuple(!fails, run.result.only_seeding_fails(), fails ? run.result.bytes : 0, run.result.p);
  });
}

std::size_t ComparedStream::count(battery::Verdict verdict) const {
  return std::ranges::count(runs, verdict, [](const SeedRun& run) { return run.result.verdict; });
}

double ComparedStream::p() const {
  double least = 1;
  for (const SeedRun& run : runs) least = std::min(least, run.result.p);
  return std::min(1.0, least * static_cast<double>(runs.size()));
}

battery::Verdict ComparedStream::verdict() const {
  return count(battery::Verdict::fail) > 0 ? battery::Verdict::fail : battery::verdict_for(p());
}

RngCompareResult perform(const RngCompareRequest& request, const Host& host) {
  return rng_compare::Comparer(request, host).run();
}

}  // namespace oddsmith::run
