#include "oddsmith/battery/battery.h"

#include <sys/mman.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <memory>

#include "oddsmith/base/error.h"
#include "oddsmith/battery/hints.h"
#include "oddsmith/battery/suite.h"
#include "oddsmith/stats/tails.h"

namespace oddsmith::battery {
namespace {

constexpr std::uint64_t first_round_bytes = 1024;
// Each job has a KeyBuffer of up to 16 MiB; this keeps the whole under 512 MB.
constexpr unsigned most_jobs = 16;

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
#ifdef MADV_HUGEPAGE
  madvise(slab.get() + huge_page / 8, slab_bytes - huge_page, MADV_HUGEPAGE);
#endif
  return slab;
}

// One test's probes, and the evidence of each.
struct TestRun {
  Test test;
  Probes probes = {};
  std::vector<Evidence> evidence = {};
  bool at_full_strength = false;

  void plan(const Sample& whole) {
    if (whole.words() < test.least_words) return;
    const Sample sample = test.enough_bytes == 0 ? whole : whole.first_bytes(test.enough_bytes);
    probes = {};
    test.plan(sample, probes);
    if (test.tries_other_words) plan_other_words(sample);
    evidence.assign(probes.all.size(), {});
  }

  void plan_other_words(const Sample& sample) {
    for (const unsigned word : {32, 64}) {
      const Sample other =
          sample.first_bytes(std::min<std::size_t>(sample.bytes() / 4, 1 << 19)).as_words_of(word);
      if (word == sample.shape().word || sample.bits() < sample.shape().word) continue;
      if (other.words() < test.least_words) continue;
      probes.add_search(other, [this, word](const Sample& words) {
        Evidence found = examine(words, test.plan);
        found.where += fmt::format(", read as {}-bit words", word);
        return found;
      });
    }
  }
};

class BatteryRun {
 public:
  BatteryRun(const Source& source, const Request& request, const parallel::Control& control)
      : source_(source),
        control_(control),
        word_bytes_(source.shape.word / 8),
        budget_(request.max_bytes / word_bytes_ * word_bytes_),
        slab_(allocate_slab()) {
    for (Test& test : suite(source, request)) runs_.push_back({std::move(test)});
  }

  Result run() {
    Result result;
    result.shape = source_.shape;
    for (std::uint64_t target = 0; target < budget_ && result.ending == Ending::budget;) {
      target = next_round(target, budget_);
      while (read_ < target && !input_ended_ && !control_.cancelled()) {
        const Sample sample = read_towards(target);
        if (sample.bytes() > 0) add(sample);
      }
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

  // The first slab grows until it is full; each later one replaces the last. Empty if nothing new came.
  Sample read_towards(std::uint64_t target) {
    const std::size_t kept = read_ < slab_bytes ? held_ : 0;
    const auto wanted = static_cast<std::size_t>(std::min<std::uint64_t>(target - read_, slab_bytes));
    const std::size_t got = source_.read({reinterpret_cast<std::byte*>(slab_.get()) + kept, wanted});
    input_ended_ = got < wanted;
    if (got < word_bytes_) return in_memory().first_bytes(0);
    read_ += got / word_bytes_ * word_bytes_;
    held_ = kept + got / word_bytes_ * word_bytes_;
    return read_ > slab_bytes ? in_memory().as_later_slab() : in_memory();
  }

  // Runs every probe on the sample, unless cancelled on the way.
  void add(const Sample& sample) {
    std::vector<std::pair<Probe*, Evidence*>> work;
    for (TestRun& run : runs_) {
      if (run.at_full_strength) continue;
      if (read_ <= slab_bytes) run.plan(sample);
      for (std::size_t i = 0; i < run.evidence.size(); ++i) {
        work.emplace_back(run.probes.all[i].get(), &run.evidence[i]);
      }
      run.at_full_strength = run.test.enough_bytes != 0 && read_ >= run.test.enough_bytes;
    }
    // Starting threads takes longer than the first rounds do.
    const unsigned useful_jobs = read_ <= 16 * first_round_bytes ? 1 : most_jobs;
    const unsigned jobs = control_.jobs == 0 ? useful_jobs : std::min(control_.jobs, useful_jobs);
    std::atomic<std::size_t> workers = 0;
    parallel::run_workers({0, work.size()}, 1, {jobs, control_.cancel}, [&](parallel::Chunks& chunks) {
      KeyBuffer& buffer = buffers_[workers++];
      while (const auto chunk = chunks.next()) {
        const auto [probe, evidence] = work[chunk->begin];
        probe->add(sample, buffer);
        *evidence = probe->evidence();
      }
    });
    if (control_.progress) control_.progress(read_, budget_);
  }

  // Bonferroni's correction over the tests and over all the rounds that the budget allows.
  void judge(Result& result) const {
    result.bytes = read_;
    result.tests.clear();
    result.skipped.clear();
    for (const TestRun& run : runs_) {
      Evidence all;
      for (const Evidence& evidence : run.evidence) all.merge(evidence);
      const std::string name(run.test.name);
      if (all.tries > 0) {
        result.tests.push_back({name, all.corrected(), 1, all.where, std::string(run.test.meaning)});
      }
      if (read_ < bytes_needed(run.test)) result.skipped.push_back({name, bytes_needed(run.test)});
    }
    if (result.tests.empty()) return;
    const double chances = static_cast<double>(result.tests.size()) * count_rounds(budget_);
    for (TestResult& test : result.tests) test.p_adjusted = std::min(1.0, test.p * chances);
    result.p = std::ranges::min_element(result.tests, {}, &TestResult::p)->p_adjusted;
    result.verdict = verdict_for(result.p);
  }

  std::uint64_t bytes_needed(const Test& test) const { return test.least_words * word_bytes_; }

  [[noreturn]] void refuse_too_little() const {
    const std::uint64_t least = bytes_needed(runs_.front().test);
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
