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
void measure_threads(benchmark::State& state, const PublicWorld& given, std::uint64_t threads, Play play) {
  const std::optional<story::World> world = public_world(state, given.file);
  if (!world) return;
  const int ending = *world->names.verbs.find(given.ending);
  std::uint64_t ended = 0;
  time_on_new_stories(state, *world, {}, [&](const story::Story& story) {
    ended = play(story, parallel::Range{0, threads}).events[ending];
  });
  report_rate(state, "playthroughs", std::array{ended, threads - ended}, std::array{given.share});
}

void imported(benchmark::State& state, const PublicWorld& world) {
  measure_threads(state, world, many_threads, [](const story::Story& story, parallel::Range threads) {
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
