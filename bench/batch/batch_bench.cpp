// Times the program as a user runs it, from the start of the process to its end.
#include <benchmark/benchmark.h>
#include <fmt/format.h>
#include <unistd.h>

#include <chrono>
#include <filesystem>

#include "oddsmith/os/files.h"
#include "oddsmith/os/process.h"

namespace oddsmith::bench {
namespace {

constexpr const char* web_world = ODDSMITH_SOURCE_DIR "/examples/web.toml";

double seconds_to_run(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), ODDSMITH_PROGRAM);
  arguments.insert(arguments.end(), {"--jobs", "1"});
  const auto start = std::chrono::steady_clock::now();
  os::process_output(arguments);
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

double plain_seconds(std::uint64_t threads) {
  return seconds_to_run(
      {"threadtest", web_world, "--samples", std::to_string(threads), "--watch", "0", "--json"});
}

// A threadtest of web.toml, in a folder that is removed with the object.
struct WebJob {
  const std::filesystem::path root =
      std::filesystem::temp_directory_path() / fmt::format("oddsmith-bench-{}", getpid());
  const std::string file = root / "job.toml";
  const std::string out = root / "out";

  explicit WebJob(std::uint64_t threads) {
    std::filesystem::create_directory(root);
    os::copy_file(web_world, root / "web.toml");
    os::write_file(
        file, fmt::format("[[runs]]\ncommand = 'threadtest'\nworld = 'web.toml'\nsamples = {}", threads));
  }
  WebJob(const WebJob&) = delete;
  ~WebJob() {
    std::error_code ignored;
    std::filesystem::remove_all(root, ignored);
  }
};

// One shard in a new folder, against the plain command on as many threads. The time is the shard's.
void shard(benchmark::State& state, double seconds) {
  constexpr std::uint64_t trial = 1'000'000, shards = 1000;
  const std::uint64_t threads =
      seconds > 0 ? static_cast<std::uint64_t>(trial * seconds / plain_seconds(trial)) : 1;
  double plain = 0, sharded = 0;
  for (auto _ : state) {
    const WebJob job(threads * shards);
    plain += plain_seconds(threads);
    const double taken =
        seconds_to_run({"batch", "run", job.file, "--out", job.out, "--shard", fmt::format("0/{}", shards)});
    state.SetIterationTime(taken);
    sharded += taken;
  }
  state.counters["time_over_plain"] = sharded / plain;
}

void merge(benchmark::State& state) {
  const WebJob job(state.range(0) * 10'000);
  seconds_to_run({"batch", "run", job.file, "--out", job.out, "--shards", std::to_string(state.range(0))});
  for (auto _ : state) state.SetIterationTime(seconds_to_run({"batch", "merge", job.out}));
  state.counters["shards"] =
      benchmark::Counter(static_cast<double>(state.range(0)), benchmark::Counter::kIsIterationInvariantRate);
}

BENCHMARK_CAPTURE(shard, ten_seconds, 10)->UseManualTime()->Iterations(1)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(shard, one_thread, 0)->UseManualTime()->Iterations(5)->Unit(benchmark::kMillisecond);
BENCHMARK(merge)->Arg(1000)->UseManualTime()->Iterations(5)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace oddsmith::bench
