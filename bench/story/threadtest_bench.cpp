#include "oddsmith/story/threadtest.h"

#include "bench/story/peers.h"
#include "bench/story/story_rates.h"
#include "oddsmith/story/scalar/tallies.h"

namespace oddsmith::bench {
namespace {

constexpr std::uint64_t many_threads = 1U << 18;
constexpr std::uint64_t few_threads = 1U << 15;

// Each verb's share of the events, from another seed.
std::vector<double> event_shares(const story::Story& story) {
  const std::vector<std::uint64_t> events = story::threadtest(story, 2, {0, many_threads}).events;
  std::vector<double> shares(events.begin(), events.end());
  const double total = std::reduce(shares.begin(), shares.end());
  for (double& share : shares) share /= total;
  return shares;
}

// With every statistic that the command reports, and compiling the world anew each time.
void threadtest(benchmark::State& state, const char* world, const char* target, unsigned jobs) {
  const TargetChoice choice(state, target);
  const story::Story story = example_story(world);
  std::vector<std::uint64_t> events;
  for (auto _ : state) events = story::threadtest(story, 1, {0, many_threads}, {.jobs = jobs}).events;
  if (!state.error_occurred()) report_rate(state, "events", events, event_shares(story));
}

void threadtest_hand_written(benchmark::State& state, const char* world, decltype(web_hand_written) play) {
  std::vector<std::uint64_t> events;
  for (auto _ : state) {
    std::mt19937 generator(1);
    events = play(generator, few_threads);
  }
  report_rate(state, "events", events, event_shares(example_story(world)));
}

void threadtest_scalar_player(benchmark::State& state, const char* world) {
  const story::Story story = example_story(world);
  std::vector<std::uint64_t> events;
  for (auto _ : state) events = story::scalar::threadtest(story, 1, {0, few_threads / 4}).events;
  report_rate(state, "events", events, event_shares(story));
}

BENCHMARK_CAPTURE(threadtest, web, "web", "auto", 1);
BENCHMARK_CAPTURE(threadtest, web_two_cores, "web", "auto", 2)->UseRealTime();
BENCHMARK_CAPTURE(threadtest, web_avx2, "web", "avx2", 1);
BENCHMARK_CAPTURE(threadtest_hand_written, web, "web", web_hand_written);
BENCHMARK_CAPTURE(threadtest_scalar_player, web, "web");
BENCHMARK_CAPTURE(threadtest, tavern, "tavern", "auto", 1);
BENCHMARK_CAPTURE(threadtest, tavern_avx2, "tavern", "avx2", 1);
BENCHMARK_CAPTURE(threadtest_hand_written, tavern, "tavern", tavern_hand_written);

}  // namespace
}  // namespace oddsmith::bench
