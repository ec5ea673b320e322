// Players who have an aim, and outcomes too rare for plain threads.
#include "bench/story/story_rates.h"
#include "oddsmith/players/player.h"
#include "oddsmith/rare/estimate.h"
#include "oddsmith/story/scalar/tallies.h"
#include "oddsmith/threads/claims.h"

namespace oddsmith::bench {
namespace {

constexpr double best_victory = 0.635562857, apocalypse = 6.89955456e-10;

story::World fight_with_player() {
  story::World world = named_world("fight");
  const int round = *world.names.verbs.find("round");
  world.verbs[round].roles[1].is_player = world.places[round].roles[1].is_player = true;
  return world;
}

threads::PlayStyle style_in(const story::World& world, const char* text) {
  std::vector<std::string> measures;
  return threads::parse_play_style(text, world, measures);
}

players::Player player_of(const story::World& world, const char* text, const players::Effort& effort = {}) {
  return players::find_player(std::make_shared<story::Story>(world, story::Setup()), style_in(world, text), 1,
                              effort, {})
      .value();
}

void report_count(benchmark::State& state, const char* unit, double count) {
  state.counters[unit] = benchmark::Counter(count, benchmark::Counter::kIsIterationInvariantRate);
}

void time_player(benchmark::State& state, const players::Player& player, bool is_scalar, const char* ending,
                 double chance) {
  const auto& story = dynamic_cast<const story::Story&>(*player.story);
  const parallel::Range range = {0, is_scalar ? 4000U : 200'000U};
  const int outcome = *story.world.names.verbs.find(ending) + 1;
  std::uint64_t count = 0;
  for (auto _ : state) {
    const threads::ThreadTally tally =
        is_scalar ? story::scalar::threadtest(story, 1, range) : story.play(1, range, {.jobs = 1});
    count = tally.stopped[outcome].count;
  }
  report_rate(state, "playthroughs", std::array{count, range.size() - count}, std::array{chance}, 0.025);
}

void exact_best_fight(benchmark::State& state) {
  const story::World world = fight_with_player();
  std::optional<threads::Solution> solution;
  time_on_new_stories(state, world, {}, [&](const story::Story& story) {
    solution =
        players::solve(story, style_in(world, "best:victory"), threads::default_max_states, {.jobs = 1});
  });
  if (std::abs(solution->fates[0].probability - best_victory) > 1e-9)
    return state.SkipWithError("wrong odds");
  report_count(state, "states", static_cast<double>(solution->states));
}

void solved_fight(benchmark::State& state, bool is_scalar) {
  time_player(state, player_of(fight_with_player(), "best:victory"), is_scalar, "victory", best_victory);
}

void random_fight(benchmark::State& state) {
  time_player(state, player_of(fight_with_player(), "random"), false, "victory", 0.456060869);
}

void learned_kingdom(benchmark::State& state, bool is_scalar) {
  static const players::Player player =
      player_of(named_world("kingdom_short"), "best:old_age", {.max_states = 0, .learning = 0.3});
  time_player(state, player, is_scalar, "old_age", 0.998820702);
}

void plain_seals(benchmark::State& state) {
  time_on_new_stories(state, named_world("seals"), {},
                      [](const story::Story& story) { story.play(1, {0, many_threads}, {.jobs = 1}); });
  report_count(state, "playthroughs", many_threads);
}

// With the plain threads that come first.
void rare_seals(benchmark::State& state) {
  const story::World world = named_world("seals");
  std::vector<std::string> measures;
  const rare::Question question = {threads::parse_subject("apocalypse", world, measures)};
  rare::Estimate found;
  time_on_new_stories(state, world, {}, [&](const story::Story& story) {
    found = rare::estimate(story, question, 1, story.play(1, {0, many_threads}, {.jobs = 1}), {.jobs = 1});
  });
  if (!(std::abs(found.chance / apocalypse - 1) < 0.2)) return state.SkipWithError("wrong chance");
  const double error = (found.interval.high - found.interval.low) / (2 * stats::normal_95);
  report_count(state, "playthroughs", apocalypse / (error * error));
}

BENCHMARK(exact_best_fight)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(solved_fight, vector, false)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(solved_fight, scalar, true)->Unit(benchmark::kMillisecond);
BENCHMARK(random_fight)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(learned_kingdom, vector, false)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(learned_kingdom, scalar, true)->Unit(benchmark::kMillisecond);
BENCHMARK(plain_seals)->Unit(benchmark::kMillisecond);
BENCHMARK(rare_seals)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace oddsmith::bench
