// What the story benchmarks share.
#pragma once

#include <benchmark/benchmark.h>

#include <cmath>
#include <filesystem>
#include <numeric>
#include <span>

#include "oddsmith/io/world_file.h"
#include "oddsmith/simd/targets.h"
#include "oddsmith/story/story.h"

namespace oddsmith::bench {

inline story::Story example_story(const std::string& name, const story::Setup& setup = {}) {
  return {io::read_world(ODDSMITH_SOURCE_DIR "/examples/" + name + ".toml"), setup};
}

// A public SweepWeave project under ../shared/data, which is not ours to distribute. Skips without it.
inline std::optional<story::Story> public_story(benchmark::State& state, const std::string& name) {
  const std::string path = ODDSMITH_SOURCE_DIR "/../shared/data/sweepweave/" + name + ".json";
  if (std::filesystem::exists(path)) return story::Story(io::read_world(path), {});
  state.SkipWithError("no shared data");
  return std::nullopt;
}

inline constexpr const char* floodplain = "mq_constitution_floodplain_v2";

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
