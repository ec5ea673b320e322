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

inline constexpr std::uint64_t many_threads = 1'000'000;  // the command's default

// One of the worlds that the build gathers.
inline story::World named_world(const std::string& name) {
  return io::read_world(ODDSMITH_WORLDS_DIR "/" + name + ".toml");
}

// A public SweepWeave project under ../shared/data, which is not ours to distribute. Skips without it.
inline std::optional<story::World> public_world(benchmark::State& state, const std::string& name) {
  const std::string path = ODDSMITH_SOURCE_DIR "/../shared/data/sweepweave/" + name + ".json";
  if (std::filesystem::exists(path)) return io::read_world(path);
  state.SkipWithError("no shared data");
  return std::nullopt;
}

inline constexpr const char* floodplain = "mq_constitution_floodplain_v2";

// Times `run` on a new story in each iteration, so that compiling counts even if a story keeps its compiled
// form.
template <class Run>
void time_on_new_stories(benchmark::State& state, const story::World& world, const story::Setup& setup,
                         Run run) {
  std::optional<story::Story> story;
  for (auto _ : state) {
    state.PauseTiming();
    story.emplace(world, setup);
    state.ResumeTiming();
    run(*story);
  }
}

// Reports the counted things a second, unless their shares are not the right ones.
inline void report_rate(benchmark::State& state, const char* unit, std::span<const std::uint64_t> counts,
                        std::span<const double> shares, double tolerance = 0.005) {
  const auto total = static_cast<double>(std::reduce(counts.begin(), counts.end()));
  for (std::size_t i = 0; i < shares.size(); ++i) {
    if (!(std::abs(static_cast<double>(counts[i]) / total - shares[i]) < tolerance))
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
