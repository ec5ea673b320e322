// Public ink stories, played by us and by inkjs. They are under ../shared/data, and are skipped without it.
#include <benchmark/benchmark.h>

#include <filesystem>
#include <sstream>

#include "oddsmith/ink/story.h"
#include "oddsmith/io/ink/ink_file.h"
#include "oddsmith/os/files.h"
#include "oddsmith/os/process.h"

namespace oddsmith::bench {
namespace {

struct PublicStory {
  const char* name;
  const char* file;
  std::uint32_t max_choices;  // as in its oracle.json
  std::uint64_t threads;      // about half a second's
  int inkjs_max_steps = 0;
};

constexpr std::array<PublicStory, 10> public_stories = {
    {{"intercept", "TheIntercept.ink", 1000, 200'000},
     {"battleword", "main.ink", 50, 60'000},
     {"crime-scene", "murder_scene.ink", 1000, 80'000},
     {"dog-adventure", "root.ink", 10, 6'000},
     {"innkeeper", "story.ink", 10, 50'000},
     {"ld41-emoji", "LD41 Emoji.ink", 1000, 80'000},
     {"pontoon", "pontoon_example.ink", 1000, 15'000},
     {"portolan", "main.ink", 1000, 1'000'000},
     {"roguelike", "ink_roguelike.ink", 1000, 200, 100'000},
     {"swindlestones", "swindlestones.ink", 1000, 1'000}}};

std::optional<std::string> path_of(benchmark::State& state, const PublicStory& story) {
  std::string path =
      fmt::format(ODDSMITH_SOURCE_DIR "/../shared/data/ink/stories/{}/{}", story.name, story.file);
  if (std::filesystem::exists(path)) return path;
  state.SkipWithError("no shared data");
  return std::nullopt;
}

ink::Story compiled(const std::string& path) {
  return ink::Story(io::parse_ink(os::read_file(path, ink::max_story_bytes), path, os::open_file));
}

void count_plays(benchmark::State& state, std::uint64_t plays) {
  state.counters["playthroughs"] =
      benchmark::Counter(static_cast<double>(plays), benchmark::Counter::kIsRate);
}

void threadtest(benchmark::State& state, const PublicStory& given, unsigned jobs) {
  const std::optional<std::string> path = path_of(state, given);
  if (!path) return;
  const ink::Story story = compiled(*path).with_setup({.max_choices = given.max_choices});
  std::uint64_t plays = 0;
  for (auto _ : state) plays += story.play(1, {plays, plays + jobs * given.threads}, {.jobs = jobs}).threads;
  count_plays(state, plays);
}

struct InkjsRun {
  std::uint64_t plays = 0;
  double seconds = 0, compiling_seconds = 0;
};

std::optional<InkjsRun> run_inkjs(benchmark::State& state, const PublicStory& story, double seconds) try {
  const std::optional<std::string> path = path_of(state, story);
  if (!path) return std::nullopt;
  const std::string script = ODDSMITH_SOURCE_DIR "/bench/ink/inkjs/loop.js";
  std::istringstream printed(
      os::process_output({"node", script, *path, std::to_string(story.max_choices), std::to_string(seconds),
                          std::to_string(story.inkjs_max_steps)}));
  InkjsRun run;
  printed >> run.plays >> run.seconds >> run.compiling_seconds;
  return run;
} catch (const std::exception&) {
  state.SkipWithError("inkjs is not installed");
  return std::nullopt;
}

void inkjs(benchmark::State& state, const PublicStory& story) {
  const std::optional<InkjsRun> run = run_inkjs(state, story, 2);
  if (!run) return;
  for (auto _ : state) state.SetIterationTime(run->seconds);
  count_plays(state, run->plays);
}

void inkjs_compile_intercept(benchmark::State& state) {
  const std::optional<InkjsRun> run = run_inkjs(state, public_stories[0], 0);
  if (!run) return;
  for (auto _ : state) state.SetIterationTime(run->compiling_seconds);
}

void compile_intercept(benchmark::State& state) {
  const std::optional<std::string> path = path_of(state, public_stories[0]);
  if (!path) return;
  for (auto _ : state) benchmark::DoNotOptimize(compiled(*path));
}

const bool is_registered = [] {
  for (const PublicStory& story : public_stories) {
    benchmark::RegisterBenchmark(fmt::format("threadtest/{}", story.name).c_str(), threadtest, story, 1)
        ->UseRealTime();
    benchmark::RegisterBenchmark(fmt::format("inkjs/{}", story.name).c_str(), inkjs, story)
        ->UseManualTime()
        ->Iterations(1);
  }
  benchmark::RegisterBenchmark("two_cores", threadtest, public_stories[0], 2)->UseRealTime();
  return true;
}();

BENCHMARK(compile_intercept);
BENCHMARK(inkjs_compile_intercept)->UseManualTime()->Iterations(1);

}  // namespace
}  // namespace oddsmith::bench
