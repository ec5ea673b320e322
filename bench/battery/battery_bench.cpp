// The whole battery on each SIMD target, and its key sort beside the standard library's.
// peers.py has the time to a first failure.
#include "oddsmith/battery/battery.h"

#include <benchmark/benchmark.h>

#include <algorithm>

#include "oddsmith/battery/keys.h"
#include "oddsmith/random/sfc64.h"
#include "oddsmith/simd/targets.h"

namespace oddsmith::battery {
namespace {

void whole_battery(benchmark::State& state) {
  const std::string target = simd::available_targets().at(state.range(0));
  simd::select_target(target);
  state.SetLabel(target);
  for ([[maybe_unused]] auto iteration : state) {
    benchmark::DoNotOptimize(run_battery(source_of(Sfc64(1)), {}, {.jobs = 1}));
  }
  state.SetBytesProcessed(state.iterations() * static_cast<std::int64_t>(default_max_bytes));
  simd::select_target("auto");
}
BENCHMARK(whole_battery)
    ->DenseRange(0, static_cast<int>(simd::available_targets().size()) - 1)
    ->Unit(benchmark::kMillisecond);

void sort_birthdays(benchmark::State& state, bool ours) {
  Sfc64 random(1);
  KeyBuffer buffer;
  const auto keys = buffer.resize(1 << 17);
  for ([[maybe_unused]] auto iteration : state) {
    std::ranges::generate(keys, std::ref(random));
    if (ours) {
      buffer.sort(64);
    } else {
      std::ranges::sort(keys);
    }
    benchmark::DoNotOptimize(keys.front());
  }
  state.SetItemsProcessed(state.iterations() * static_cast<std::int64_t>(keys.size()));
}
BENCHMARK_CAPTURE(sort_birthdays, key_buffer, true);
BENCHMARK_CAPTURE(sort_birthdays, std_sort, false);

}  // namespace
}  // namespace oddsmith::battery
