// States found and solved a second.
#include "oddsmith/story/exact/exact.h"

#include "bench/story/story_rates.h"

namespace oddsmith::bench {
namespace {

void measure_states(benchmark::State& state, const story::World& world, unsigned jobs, double likeliest) {
  std::optional<threads::Solution> solution;
  time_on_new_stories(state, world, {}, [&](const story::Story& story) {
    solution = story::exact::solve(story, threads::default_max_states, {.jobs = jobs});
  });
  if (std::abs(solution->fates[0].probability - likeliest) > 1e-9) return state.SkipWithError("wrong odds");
  state.counters["states"] = benchmark::Counter(static_cast<double>(solution->states),
                                                benchmark::Counter::kIsIterationInvariantRate);
}

void exact_spider(benchmark::State& state) {
  measure_states(state, named_world("spider"), 1, 1 - 145071.0 / 823543);
}

// Opposed dice, and a deck of 25 cards with 1.8 million states.
void exact_game(benchmark::State& state, const char* name, double likeliest) {
  measure_states(state, named_world(name), 1, likeliest);
}

// A tree: nearly all of the time goes to playing.
void exact_floodplain(benchmark::State& state, unsigned jobs) {
  if (const auto world = public_world(state, floodplain)) measure_states(state, *world, jobs, 0.362217066);
}

// A walk from the middle of a square to its edge: nearly all of the time goes to elimination.
void exact_square(benchmark::State& state) {
  const char* const text = R"([variables]
x = { type = 'integer', range = [-100, 100], start = 0 }
y = { type = 'integer', range = [-100, 100], start = 0 }
side = { type = 'integer', range = [1, 4], start = 1 }
[verbs.step]
effects = ['side = roll(1, 4)', 'x += (side == 1) - (side == 2)', 'y += (side == 3) - (side == 4)']
[[verbs.step.roles]]
options = [
  { verb = 'east', when = 'x == 100' },
  { verb = 'elsewhere', when = 'x == -100 or abs(y) == 100' },
  { verb = 'step' },
]
[verbs.east]
ending = true
[verbs.elsewhere]
ending = true
[contexts.middle]
verb = 'step')";
  measure_states(state, io::parse_world(text, "square"), 1, 0.75);
}

BENCHMARK(exact_spider)->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(exact_game, fight, "fight", 0.600472339)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(exact_game, kingdom_short, "kingdom_short", 0.337380220)->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(exact_floodplain, one_core, 1)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(exact_floodplain, two_cores, 2)->Unit(benchmark::kMillisecond)->UseRealTime();
BENCHMARK(exact_square)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace oddsmith::bench
