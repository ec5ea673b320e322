#include "oddsmith/odds/plain_rolls.h"

#include <algorithm>
#include <cmath>

namespace oddsmith::odds {
namespace {

// The chances that a draw lengthens a run and that it ends it.
struct RunStep {
  RunStep(Rate rate, Run run)
      : goes_on(run == Run::streak ? rate.hit : rate.miss), ends(run == Run::streak ? rate.miss : rate.hit) {}

  double log_goes_on() const { return ends < 0.5 ? std::log1p(-ends) : std::log(goes_on); }

  double goes_on;
  double ends;
};

RunLengths geometric_lengths(RunStep step, std::uint64_t shortest) {
  const double extra = step.goes_on / step.ends;
  RunLengths lengths{.mean = shortest + extra, .variance = extra / step.ends, .mode = shortest};
  for (std::size_t i = 0; i < percentile_levels.size(); ++i) {
    const double tail = (1 - percentile_levels[i] / 100) * (1 + percentile_slack);
    lengths.percentiles[i] = shortest + std::ceil(std::log(tail) / step.log_goes_on()) - 1;
  }
  lengths.chances.resize(shortest);
  for (lengths.beyond = 1;
       lengths.beyond > least_listed_tail && lengths.chances.size() < max_listed_lengths;) {
    lengths.chances.push_back(lengths.beyond * step.ends);
    lengths.beyond *= step.goes_on;
  }
  return lengths;
}

// De Moivre's sum over j runs: (-1)^(j+1) w^j e^(j-1) (C(n, j-1) + e C(n, j)), with n = tries - j × length,
// w the chance of a whole run and e that of its end. It cancels about e^(expected runs) ulp.
double run_chance_by_series(double whole_run, double ends, RunQuestion question) {
  double sum = 0;
  for (int runs = 1; runs <= 64; ++runs) {
    const double places = static_cast<double>(question.tries) - runs * static_cast<double>(question.length);
    if (places < runs - 1) break;
    double term = whole_run * (1 + ends * (places - runs + 1) / runs);
    for (int i = 1; i < runs; ++i) term *= -whole_run * ends * (places - i + 1) / i;
    sum += term;
  }
  return std::min(sum, 1.0);
}

// The first run is completed by a try if there was none `length` + 1 tries earlier, then an end, then a run.
double run_chance_by_recurrence(double whole_run, double ends, RunQuestion question) {
  std::vector<double> recent(question.length + 1);
  double chance = recent.back() = whole_run;
  std::size_t oldest = 0;
  for (std::uint64_t tries = question.length; tries < question.tries; ++tries) {
    chance += (1 - recent[oldest]) * ends * whole_run;
    recent[oldest] = chance;
    oldest = oldest == question.length ? 0 : oldest + 1;
  }
  return std::min(chance, 1.0);
}

}  // namespace

RunOdds plain_runs(Rate rate) {
  const RunLengths drought = geometric_lengths({rate, Run::drought}, 0);
  return {drought, geometric_lengths({rate, Run::streak}, 1), drought};
}

std::optional<double> plain_chance(Rate rate, RunQuestion question, Budget& budget) {
  if (question.length > question.tries) return 0;
  const RunStep step(rate, question.run);
  const double whole_run = std::exp(static_cast<double>(question.length) * step.log_goes_on());
  const double expected_runs = static_cast<double>(question.tries - question.length) * step.ends * whole_run;
  if (expected_runs <= 8) return run_chance_by_series(whole_run, step.ends, question);
  if (expected_runs >= 40) return 1;  // The chance of none is under e^-40.
  if (!budget.spend(question.tries)) return std::nullopt;
  return run_chance_by_recurrence(whole_run, step.ends, question);
}

}  // namespace oddsmith::odds
