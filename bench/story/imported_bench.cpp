// Threads of public SweepWeave projects a second, on one core.
#include "bench/story/story_rates.h"
#include "oddsmith/story/scalar/tallies.h"
#include "oddsmith/story/threadtest.h"

namespace oddsmith::bench {
namespace {

struct PublicWorld {
  const char* file;
  const char* ending;
  double share;  // from an independent player
};

constexpr PublicWorld floodplain_world = {floodplain, "page_end_10", 0.019053577};
constexpr PublicWorld first_and_last_men = {"first_and_last_men_flagship", "page_end_0126", 1};

template <class Play>
void measure_threads(benchmark::State& state, const PublicWorld& world, std::uint64_t threads, Play play) {
  const std::optional<story::Story> story = public_story(state, world.file);
  if (!story) return;
  const int ending = *story->world.names.verbs.find(world.ending);
  std::uint64_t ended = 0;
  for (auto _ : state) ended = play(*story, parallel::Range{0, threads}).events[ending];
  report_rate(state, "playthroughs", std::array{ended, threads - ended}, std::array{world.share});
}

// Compiling the world anew each time.
void imported(benchmark::State& state, const PublicWorld& world) {
  measure_threads(state, world, 1U << 19, [](const story::Story& story, parallel::Range threads) {
    return story::threadtest(story, 1, threads, {.jobs = 1});
  });
}

void imported_scalar_player(benchmark::State& state, const PublicWorld& world) {
  measure_threads(state, world, 1U << 12, [](const story::Story& story, parallel::Range threads) {
    return story::scalar::threadtest(story, 1, threads);
  });
}

BENCHMARK_CAPTURE(imported, floodplain, floodplain_world);
BENCHMARK_CAPTURE(imported_scalar_player, floodplain, floodplain_world);
BENCHMARK_CAPTURE(imported, first_and_last_men, first_and_last_men);
BENCHMARK_CAPTURE(imported_scalar_player, first_and_last_men, first_and_last_men);

}  // namespace
}  // namespace oddsmith::bench
