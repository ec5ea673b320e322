#include "oddsmith/story/quicktest.h"

#include <fmt/format.h>
#include <muParser.h>

#include <sstream>

#include "bench/story/peers.h"
#include "bench/story/story_rates.h"
#include "oddsmith/os/process.h"

namespace oddsmith::bench {
namespace {

constexpr std::uint64_t quick_samples = 1U << 27;  // long enough that waking a second core does not count
constexpr std::uint64_t slow_samples = 1U << 20;
constexpr std::array six_shares = {0.358295, 0.303623, 0.338082};

void quicktest_six(benchmark::State& state, const char* target, bool with_pins, unsigned jobs) {
  const TargetChoice choice(state, target);
  std::vector<std::uint64_t> counts(3);
  time_on_new_stories(state, named_world("six"), {.theoretical = true}, [&](const story::Story& story) {
    counts = story::quicktest(story, {{0, 0}}, with_pins, 1, {0, quick_samples}, {.jobs = jobs})[0].counts;
  });
  if (!state.error_occurred()) report_rate(state, "samples", std::span(counts).first(3), six_shares);
}

void quicktest_six_hand_fused(benchmark::State& state, const char* target) {
  const TargetChoice choice(state, target);
  SixCounts counts{};
  for (auto _ : state) counts = six_hand_fused(1, quick_samples);
  if (!state.error_occurred()) report_rate(state, "samples", counts, six_shares);
}

void quicktest_six_scalar_cpp(benchmark::State& state) {
  std::mt19937 generator(1);
  SixCounts counts{};
  for (auto _ : state) counts = six_compiled_in(generator, slow_samples);
  report_rate(state, "samples", counts, six_shares);
}

void quicktest_six_muparser(benchmark::State& state) {
  std::array<double, 6> values{};
  mu::Parser parser;
  for (std::size_t i = 0; i < values.size(); ++i) parser.DefineVar(fmt::format("x{}", i), &values[i]);
  parser.SetExpr("0.7 * x0 - 0.3 * x1, x2 * x3, 0.5 * x4 + 0.5 * x5");
  std::mt19937 generator(1);
  SixCounts counts{};
  for (auto _ : state) {
    counts = {};
    for (std::uint64_t i = 0; i < slow_samples; ++i) {
      for (double& value : values) value = static_cast<std::int32_t>(generator()) * 0x1p-31;
      int options = 0;
      const double* inclinations = parser.Eval(options);
      ++counts[std::max_element(inclinations, inclinations + options) - inclinations];
    }
  }
  report_rate(state, "samples", counts, six_shares);
}

// The script times itself, so starting Python is not counted. Debian's NumPy belongs to Debian's Python.
void quicktest_six_numpy(benchmark::State& state) {
  SixCounts counts{};
  for (auto _ : state) {
    double seconds = 0;
    try {
      std::istringstream printed(
          os::process_output({"/usr/bin/python3", ODDSMITH_SOURCE_DIR "/bench/story/six_numpy.py",
                              std::to_string(16 * slow_samples)}));
      printed >> seconds >> counts[0] >> counts[1] >> counts[2];
    } catch (const std::exception&) {
      return state.SkipWithError("NumPy is not installed");
    }
    state.SetIterationTime(seconds);
  }
  report_rate(state, "samples", counts, six_shares);
}

BENCHMARK_CAPTURE(quicktest_six, one_pie, "auto", false, 1);
BENCHMARK_CAPTURE(quicktest_six, one_pie_two_cores, "auto", false, 2)->UseRealTime();
BENCHMARK_CAPTURE(quicktest_six, all_19_pies, "auto", true, 1);
BENCHMARK_CAPTURE(quicktest_six, one_pie_avx2, "avx2", false, 1);
BENCHMARK_CAPTURE(quicktest_six, all_19_pies_avx2, "avx2", true, 1);
BENCHMARK_CAPTURE(quicktest_six_hand_fused, best, "auto");
BENCHMARK_CAPTURE(quicktest_six_hand_fused, avx2, "avx2");
BENCHMARK(quicktest_six_scalar_cpp);
BENCHMARK(quicktest_six_muparser);
BENCHMARK(quicktest_six_numpy)->UseManualTime();

}  // namespace
}  // namespace oddsmith::bench
