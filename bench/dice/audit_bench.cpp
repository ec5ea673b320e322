// Throws a second, on one core. The peers are what one would write first with the standard library: they do a
// single chi-square test where the audit does about twenty tests.
#include <benchmark/benchmark.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>

#include "oddsmith/dice/audit.h"
#include "oddsmith/io/dice_log/dice_log.h"
#include "oddsmith/os/files.h"
#include "oddsmith/stats/chi_square.h"
#include "tests/dice/rigged.h"

namespace oddsmith::dice {
namespace {

struct FairLogFile {
  std::string path = std::filesystem::temp_directory_path() / ("oddsmith-bench-" + std::to_string(getpid()));

  explicit FairLogFile(std::int64_t throws) {
    rigged::Random random(1);
    std::string text;
    for (std::int64_t i = 0; i < throws; ++i) {
      const auto [a, b] = rigged::fair(random);
      text += {static_cast<char>('0' + a), ',', static_cast<char>('0' + b), '\n'};
    }
    os::write_file(path, text);
  }
  FairLogFile(const FairLogFile&) = delete;
  FairLogFile& operator=(const FairLogFile&) = delete;
  ~FairLogFile() { unlink(path.c_str()); }
};

void speed_read_and_audit(benchmark::State& state) {
  const FairLogFile file(state.range());
  for (auto _ : state)
    benchmark::DoNotOptimize(audit(io::read_dice_log(os::open_file(file.path)).log, {}, {.jobs = 1}).p);
  state.SetItemsProcessed(state.iterations() * state.range());
}
BENCHMARK(speed_read_and_audit)->Arg(100'000)->Arg(1'000'000)->Arg(10'000'000)->Unit(benchmark::kMillisecond);

void speed_read_by_iostream(benchmark::State& state) {
  const FairLogFile file(state.range());
  for (auto _ : state) {
    std::ifstream stream(file.path);
    std::array<std::uint64_t, 6> faces{};
    char comma = 0;
    for (std::size_t a = 0, b = 0; stream >> a >> comma >> b;) ++faces.at(a - 1), ++faces.at(b - 1);
    benchmark::DoNotOptimize(stats::uniform_chi_square(faces).p());
  }
  state.SetItemsProcessed(state.iterations() * state.range());
}
BENCHMARK(speed_read_by_iostream)->Arg(1'000'000)->Unit(benchmark::kMillisecond);

constexpr std::int64_t simulated_logs = 1000;
constexpr std::int64_t throws_in_each = 475;

void speed_simulate(benchmark::State& state) {
  const Log log = rigged::log_of(rigged::fair, throws_in_each, 1);
  for (auto _ : state) benchmark::DoNotOptimize(audit(log, {.count = simulated_logs}, {.jobs = 1}).p);
  state.SetItemsProcessed(state.iterations() * simulated_logs * throws_in_each);
}
BENCHMARK(speed_simulate)->Unit(benchmark::kMillisecond);

void speed_simulate_by_mt19937(benchmark::State& state) {
  std::mt19937 random(1);
  std::uniform_int_distribution<std::size_t> die(0, 5);
  for (auto _ : state) {
    for (std::int64_t log = 0; log < simulated_logs; ++log) {
      std::array<std::uint64_t, 6> faces{};
      for (std::int64_t roll = 0; roll < 2 * throws_in_each; ++roll) ++faces[die(random)];
      benchmark::DoNotOptimize(stats::uniform_chi_square(faces).p());
    }
  }
  state.SetItemsProcessed(state.iterations() * simulated_logs * throws_in_each);
}
BENCHMARK(speed_simulate_by_mt19937)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace oddsmith::dice
