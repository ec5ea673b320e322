// How often the audit is right. Each iteration audits a new log; the counters are shares of the logs.
#include <benchmark/benchmark.h>

#include "oddsmith/dice/audit.h"
#include "tests/dice/rigged.h"

namespace oddsmith::dice {
namespace {

// Simulation lowers Šidák's bound by less than half, so it is left out where no counter could change.
Audit audit_near_thresholds(const Log& log, std::uint64_t seed) {
  Audit by_bound = audit(log, {.count = 0}, {.jobs = 1});
  if (by_bound.p < 1e-4 || by_bound.p > 0.15) return by_bound;
  return audit(log, {.seed = seed}, {.jobs = 1});
}

void add_error_rates(const std::string& name, const rigged::Thrower& thrower, std::size_t throws, int logs,
                     rigged::Written written, Mechanism::Kind planted = Mechanism::Kind::fair) {
  const auto run = [=](benchmark::State& state) {
    const auto count = [&](const char* counter, bool holds) {
      state.counters[counter].value += holds ? 1.0 / logs : 0;
    };
    std::uint64_t seed = 0;
    for (auto _ : state) {
      ++seed;
      const Audit result = audit_near_thresholds(rigged::log_of(thrower, throws, seed, written), seed);
      count("p<.05", result.p < 0.05);
      count("p<.01", result.p < 0.01);
      count("p<.001", result.p < 0.001);
      if (planted == Mechanism::Kind::fair) continue;
      const Explanation& explanation = result.explanation;
      count("first", !explanation.ranked.empty() && explanation.ranked.front().kind == planted);
      count("fits", explanation.fits);
    }
  };
  const std::array<std::string, 4> kinds = {"/dice/", "/sums/", "/one_die/", "/d20/"};
  benchmark::RegisterBenchmark(
      (name + kinds.at(static_cast<std::size_t>(written)) + std::to_string(throws)).c_str(), run)
      ->Iterations(logs)
      ->Unit(benchmark::kMillisecond);
}

const bool has_error_rates = [] {
  using enum rigged::Written;
  for (const std::size_t throws : {30, 200, 475, 10'000}) {
    for (const rigged::Written written : {both_dice, sums, first_die})
      add_error_rates("fair", rigged::fair, throws, 2000, written);
  }
  add_error_rates("backgammon", rigged::higher_first, 475, 2000, both_dice);
  add_error_rates("power", rigged::rerolling(7, 0.55), 475, 500, both_dice, Mechanism::Kind::reroll_sum);
  for (const auto& [name, thrower, kind] : rigged::planted()) {
    for (const rigged::Written written : {both_dice, sums})
      add_error_rates("planted/" + name, thrower, 5000, 200, written, kind);
  }
  const auto sixes_at_first = rigged::changing(rigged::loaded(6, 2.0 / 9), 2500, rigged::fair);
  add_error_rates("planted/sixes_at_first", sixes_at_first, 5000, 200, first_die, Mechanism::Kind::change);
  add_error_rates("planted/loaded_six", rigged::loaded(6, 2.0 / 9), 5000, 200, first_die,
                  Mechanism::Kind::loaded_faces);
  add_error_rates("planted/loaded_twenty", rigged::loaded_d20(1.0 / 15), 5000, 1000, d20,
                  Mechanism::Kind::loaded_faces);
  add_error_rates("planted/scarce_twenty", rigged::loaded_d20(1.0 / 30), 5000, 1000, d20,
                  Mechanism::Kind::loaded_faces);
  for (const rigged::Written written : {both_dice, sums}) {
    add_error_rates("planted/rerolled_doubles", rigged::rerolling_doubles(3.0 / 8), 5000, 200, written,
                    Mechanism::Kind::reroll_doubles);
    add_error_rates("planted/rerolled_three", rigged::rerolling(3, 9.0 / 26), 5000, 200, written,
                    Mechanism::Kind::reroll_sum);
    add_error_rates("planted/bumped_three", rigged::bumping(3, 1.0 / 3), 5000, 200, written,
                    Mechanism::Kind::bump_die);
    add_error_rates("planted/forced_two", rigged::forcing_ones(1.0 / 105), 5000, 200, written,
                    Mechanism::Kind::forced_sum);
    add_error_rates("planted/rerolled_two", rigged::rerolling(2, 18.0 / 53), 5000, 200, written,
                    Mechanism::Kind::reroll_sum);
    add_error_rates("planted/bumped_two", rigged::bumping(2, 1.0 / 3), 5000, 200, written,
                    Mechanism::Kind::bump_die);
  }
  return true;
}();

}  // namespace
}  // namespace oddsmith::dice
