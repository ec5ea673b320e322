#include "oddsmith/battery/battery.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <memory>

#include "oddsmith/base/error.h"
#include "oddsmith/battery/hints.h"
#include "oddsmith/battery/test_run.h"
#include "oddsmith/battery/thinned.h"
#include "oddsmith/platform/platform.h"
#include "oddsmith/stats/tails.h"

namespace oddsmith::battery {
namespace {

constexpr std::uint64_t first_round_bytes = 1024;
// Each job has a KeyBuffer of up to 16 MiB; this keeps a default run under 300 MB.
constexpr unsigned most_jobs = 16;
// A search cannot be cancelled, and at this depth the longest take some seconds.
constexpr double most_growth = 256;

// Rounds grow fourfold while the stream fits one slab, because each starts afresh. Then they double.
std::uint64_t next_round(std::uint64_t bytes, std::uint64_t budget) {
  if (bytes > budget / 2) return budget;
  return std::min(budget, bytes < slab_bytes ? std::max(first_round_bytes, 4 * bytes) : 2 * bytes);
}

double count_rounds(std::uint64_t budget) {
  double rounds = 0;
  for (std::uint64_t bytes = 0; bytes < budget; bytes = next_round(bytes, budget)) ++rounds;
  return rounds;
}

void check_shape(Shape shape) {
  if (shape.word != 8 && shape.word != 16 && shape.word != 32 && shape.word != 64)
    throw Error("a word has 8, 16, 32 or 64 bits, not {}", shape.word);
  if (shape.bits < 1 || shape.bits > shape.word)
    throw Error("a word of {} bits has 1 to {} live bits, not {}", shape.word, shape.word, shape.bits);
}

using Slab = std::unique_ptr<std::uint64_t, decltype(&std::free)>;

// Pages cost nothing until they are written, so an early failure pays for few. Every test passes over the
// slab, so past its start huge pages are worth asking for.
Slab allocate_slab() {
  constexpr std::size_t huge_page = 2 << 20;
  Slab slab(static_cast<std::uint64_t*>(std::aligned_alloc(huge_page, slab_bytes)), std::free);
  if (!slab) throw std::bad_alloc();
  platform::prefer_huge_pages(slab.get() + huge_page / 8, slab_bytes - huge_page);
  return slab;
}

class BatteryRun {
 public:
  BatteryRun(const Source& source, const Request& request, const parallel::Control& control)
      : source_(source),
        control_(control),
        word_bytes_(source.shape.word / 8),
        budget_(request.max_bytes / word_bytes_ * word_bytes_),
        slab_(allocate_slab()),
        thinned_(source.shape) {
    for (Test& test : suite(source, request)) runs_.emplace_back(std::move(test));
  }

  Result run() {
    Result result;
    result.shape = source_.shape;
    for (std::uint64_t target = 0; target < budget_ && result.ending == Ending::budget;) {
      target = next_round(target, budget_);
      play_round(target);
      if (!control_.cancelled()) judge(result);
      // Bad seeding does not stop the run, or a flaw in the stream could hide behind it.
      if (result.verdict == Verdict::fail && !result.only_seeding_fails()) {
        result.ending = Ending::failure;
      } else if (control_.cancelled()) {
        result.ending = Ending::cancelled;
      } else if (input_ended_) {
        result.ending = Ending::end_of_input;
      }
    }
    if (result.ending == Ending::failure && read_ <= slab_bytes) result.hints = input_hints(in_memory());
    if (result.tests.empty() && result.ending != Ending::cancelled) refuse_too_little();
    return result;
  }

 private:
  Sample in_memory() const { return {slab_.get(), held_, source_.shape}; }

  // The first slab grows until it is full; each later one replaces the last. False if nothing new came.
  bool read_towards(std::uint64_t target) {
    const std::size_t kept = read_ < slab_bytes ? held_ : 0;
    const auto wanted = static_cast<std::size_t>(std::min<std::uint64_t>(target - read_, slab_bytes));
    const std::size_t got = source_.read({reinterpret_cast<std::byte*>(slab_.get()) + kept, wanted});
    input_ended_ = got < wanted;
    if (got < word_bytes_) return false;
    read_ += got / word_bytes_ * word_bytes_;
    held_ = kept + got / word_bytes_ * word_bytes_;
    return true;
  }

  void play_round(std::uint64_t target) {
    while (read_ < target && !input_ended_ && !control_.cancelled()) {
      const bool is_new = read_towards(target);
      // An input that ends just after a round still owes the tests that waited.
      if (!is_new && read_ >= faint_from_bytes) break;
      const bool is_last = input_ended_ || read_ == budget_;
      Tasks tasks;
      for (TestRun& run : runs_) run.take(in_memory(), read_, is_last, tasks);
      if (held_ == slab_bytes && budget_ > default_max_bytes) thinned_.add(in_memory());
      const bool is_last_full_slab = held_ == slab_bytes && target - read_ < slab_bytes;
      if (is_last_full_slab && read_ > default_max_bytes) deepen(tasks);
      perform(tasks);
    }
  }

  void deepen(Tasks& tasks) {
    const double growth = std::min(static_cast<double>(read_) / default_max_bytes, most_growth);
    for (TestRun& run : runs_)
      run.deepen({in_memory(), thinned_.sample(), thinned_.spacing(), growth}, tasks);
  }

  // Stops early if cancelled.
  void perform(const Tasks& tasks) {
    // Starting threads takes longer than the first rounds do.
    const unsigned useful_jobs = read_ <= 16 * first_round_bytes ? 1 : most_jobs;
    const unsigned jobs = control_.jobs == 0 ? useful_jobs : std::min(control_.jobs, useful_jobs);
    std::atomic<std::size_t> workers = 0;
    parallel::run_workers({0, tasks.size()}, 1, {jobs, control_.cancel}, [&](parallel::Chunks& chunks) {
      KeyBuffer& buffer = buffers_[workers++];
      while (const auto chunk = chunks.next()) tasks[chunk->begin](buffer);
    });
    if (control_.progress) control_.progress(read_, budget_);
  }

  // Bonferroni's correction over the tests and over all the rounds that the budget allows.
  void judge(Result& result) const {
    result.bytes = read_;
    result.tests.clear();
    result.skipped.clear();
    for (const TestRun& run : runs_) {
      const Evidence all = run.evidence();
      const std::string name(run.test().name);
      if (all.tries > 0) {
        result.tests.push_back({name, all.corrected(), 1, all.where, std::string(run.test().meaning)});
      }
      if (!run.has_run()) {
        const std::uint64_t least = bytes_needed(run.test());
        result.skipped.push_back({name, read_ < least ? least : faint_from_bytes});
      }
    }
    if (result.tests.empty()) return;
    const double chances = static_cast<double>(result.tests.size()) * count_rounds(budget_);
    for (TestResult& test : result.tests) test.p_adjusted = std::min(1.0, test.p * chances);
    result.p = std::ranges::min_element(result.tests, {}, &TestResult::p)->p_adjusted;
    result.verdict = verdict_for(result.p);
  }

  std::uint64_t bytes_needed(const Test& test) const { return test.least_words * word_bytes_; }

  [[noreturn]] void refuse_too_little() const {
    const std::uint64_t least = bytes_needed(runs_.front().test());
    if (!input_ended_)
      throw Error("a budget of {} bytes is too small: the first test needs {}", budget_, least);
    if (read_ == 0)
      throw Error("the input is empty, or under one word: the first test needs {} bytes", least);
    std::string message = fmt::format("the input has only {} bytes: the first test needs {}.", read_, least);
    for (const std::string& hint : input_hints(in_memory())) message += " " + hint;
    throw Error(message);
  }

  const Source& source_;
  const parallel::Control& control_;
  std::size_t word_bytes_;
  std::uint64_t budget_;
  Slab slab_;
  std::size_t held_ = 0;
  std::uint64_t read_ = 0;
  bool input_ended_ = false;
  Thinned thinned_;
  std::vector<TestRun> runs_;
  std::array<KeyBuffer, most_jobs> buffers_;
};

}  // namespace

const TestResult& Result::worst() const {
  return *std::ranges::min_element(tests, {}, [](const TestResult& test) {
    return std::pair(test.name == seeding_test || test.p_adjusted >= fail_below, test.p);
  });
}

bool Result::only_seeding_fails() const { return verdict == Verdict::fail && worst().name == seeding_test; }

double Result::unseen_bias() const {
  const double tries = (shape.bits + 1) * static_cast<double>(tests.size()) * count_rounds(bytes);
  const double words = 8 * static_cast<double>(bytes) / shape.word;
  return stats::normal_deviate(suspicious_below / tries / 2) / (2 * std::sqrt(words));
}

Result run_battery(const Source& source, const Request& request, const parallel::Control& control) {
  check_shape(source.shape);
  return BatteryRun(source, request, control).run();
}

}  // namespace oddsmith::battery
