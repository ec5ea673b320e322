#include "oddsmith/story/threadtest.h"

#include <map>

#include "bench/story/peers.h"
#include "bench/story/story_rates.h"
#include "oddsmith/story/scalar/tallies.h"

namespace oddsmith::bench {
namespace {

constexpr std::uint64_t few_threads = 1U << 13;
constexpr double close_tolerance = 0.001;  // most of the kingdom's verbs have under 1% of its events

std::vector<double> shares_of(const std::vector<std::uint64_t>& events) {
  std::vector<double> shares(events.begin(), events.end());
  const double total = std::reduce(shares.begin(), shares.end());
  for (double& share : shares) share /= total;
  return shares;
}

// Each verb's share of the events, from another seed. It is kept for the other cases and repetitions.
const std::vector<double>& event_shares(const std::string& world, std::uint64_t threads = many_threads) {
  static std::map<std::string, std::vector<double>> known;
  std::vector<double>& shares = known[world];
  if (shares.empty()) shares = shares_of(story::threadtest({named_world(world), {}}, 2, {0, threads}).events);
  return shares;
}

// With every statistic that the command reports.
std::vector<std::uint64_t> time_threadtest(benchmark::State& state, const char* world, unsigned jobs) {
  std::vector<std::uint64_t> events;
  time_on_new_stories(state, named_world(world), {}, [&](const story::Story& story) {
    events = story::threadtest(story, 1, {0, many_threads}, {.jobs = jobs}).events;
  });
  return events;
}

void threadtest(benchmark::State& state, const char* world, const char* target, unsigned jobs) {
  const TargetChoice choice(state, target);
  if (state.error_occurred()) return;
  report_rate(state, "events", time_threadtest(state, world, jobs), event_shares(world), close_tolerance);
}

// Where AVX2 is the best there is, this would only repeat another case.
void threadtest_avx2(benchmark::State& state, const char* world) {
  if (simd::selected_target() == "avx2") return state.SkipWithError("AVX2 is the best target");
  threadtest(state, world, "avx2", 1);
}

void threadtest_wide(benchmark::State& state, const char* world) {
  report_rate(state, "events", time_threadtest(state, world, 1), event_shares(world, few_threads));
}

void threadtest_hand_written(benchmark::State& state, const char* world, decltype(web_hand_written) play) {
  std::vector<std::uint64_t> events;
  for (auto _ : state) {
    std::mt19937 generator(1);
    events = play(generator, many_threads);
  }
  report_rate(state, "events", events, event_shares(world), close_tolerance);
}

std::vector<std::uint64_t> kingdom_without_rest(std::mt19937& generator, std::uint64_t threads) {
  return kingdom_hand_written(generator, threads, 0);
}

void threadtest_scalar_player(benchmark::State& state, const char* world) {
  const story::Story story(named_world(world), {});
  std::vector<std::uint64_t> events;
  for (auto _ : state) events = story::scalar::threadtest(story, 1, {0, few_threads}).events;
  report_rate(state, "events", events, event_shares(world));
}

BENCHMARK_CAPTURE(threadtest, web, "web", "auto", 1);
BENCHMARK_CAPTURE(threadtest, web_two_cores, "web", "auto", 2)->UseRealTime();
BENCHMARK_CAPTURE(threadtest_avx2, web, "web");
BENCHMARK_CAPTURE(threadtest_hand_written, web, "web", web_hand_written);
BENCHMARK_CAPTURE(threadtest_scalar_player, web, "web");
BENCHMARK_CAPTURE(threadtest, tavern, "tavern", "auto", 1);
BENCHMARK_CAPTURE(threadtest_avx2, tavern, "tavern");
BENCHMARK_CAPTURE(threadtest_hand_written, tavern, "tavern", tavern_hand_written);
BENCHMARK_CAPTURE(threadtest, kingdom, "kingdom", "auto", 1);
BENCHMARK_CAPTURE(threadtest_avx2, kingdom, "kingdom");
BENCHMARK_CAPTURE(threadtest_hand_written, kingdom, "kingdom", kingdom_without_rest);
BENCHMARK_CAPTURE(threadtest, fight, "fight", "auto", 1);
BENCHMARK_CAPTURE(threadtest_avx2, fight, "fight");
BENCHMARK_CAPTURE(threadtest_hand_written, fight, "fight", fight_hand_written);
BENCHMARK_CAPTURE(threadtest_wide, 16, "wide16");
BENCHMARK_CAPTURE(threadtest_wide, 15000, "wide15000");

}  // namespace
}  // namespace oddsmith::bench
