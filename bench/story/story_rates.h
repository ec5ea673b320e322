// What the two story benchmarks share.
#pragma once

#include <benchmark/benchmark.h>

#include <cmath>
#include <numeric>
#include <span>

#include "oddsmith/io/world_file.h"
#include "oddsmith/simd/targets.h"
#include "oddsmith/story/story.h"

namespace oddsmith::bench {

inline story::Story example_story(const std::string& name, const story::Setup& setup = {}) {
  return {io::read_world(ODDSMITH_SOURCE_DIR "/examples/" + name + ".toml"), setup};
}

// Reports the counted things a second, unless their shares are not the right ones.
inline void report_rate(benchmark::State& state, const char* unit, std::span<const std::uint64_t> counts,
                        std::span<const double> shares) {
  const auto total = static_cast<double>(std::reduce(counts.begin(), counts.end()));
  for (std::size_t i = 0; i < shares.size(); ++i) {
    if (!(std::abs(static_cast<double>(counts[i]) / total - shares[i]) < 0.005))
      return state.SkipWithError("wrong shares");
  }
  state.counters[unit] = benchmark::Counter(total, benchmark::Counter::kIsIterationInvariantRate);
}

// Selects a SIMD target for one benchmark, or skips it on a CPU without that target.
class TargetChoice {
 public:
  TargetChoice(benchmark::State& state, const char* target) {
    try {
      simd::select_target(target);
      state.SetLabel(simd::selected_target());
    } catch (const std::invalid_argument& error) {
      state.SkipWithError(error.what());
    }
  }
  TargetChoice(const TargetChoice&) = delete;
  TargetChoice& operator=(const TargetChoice&) = delete;
  ~TargetChoice() { simd::select_target("auto"); }
};

}  // namespace oddsmith::bench
