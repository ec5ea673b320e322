// The longest streak of one total, and the longest drought without one.
#include <algorithm>
#include <cmath>

#include "oddsmith/dice/checks.h"
#include "oddsmith/stats/tails.h"

namespace oddsmith::dice {
namespace {

struct LongestRun {
  std::size_t length = 0;
  std::size_t start = 0;

  void offer(std::size_t begin, std::size_t end) {
    if (end - begin > length) *this = {end - begin, begin};
  }
};

// The mean number of runs at least this long. It is also a close upper bound on the chance of any.
double mean_runs(std::size_t length, std::size_t throws, double chance) {
  return std::pow(chance, static_cast<double>(length)) *
         (1 + static_cast<double>(throws - length) * (1 - chance));
}

Finding run_finding(Test test, std::size_t total, const LongestRun& run, double runs, double tries) {
  const double tail = -std::expm1(-runs);  // Long runs come as a Poisson process.
  const double p = stats::best_of(tail, tries);
  return {.test = test,
          .statistic = static_cast<double>(run.length),
          .p = p,
          .score = p,
          .subject = {Subject::Kind::total, total},
          .tail = tail,
          .place = run.start};
}

}  // namespace

void add_run_tests(const Sample& sample, Findings& findings) {
  const auto& totals = sample.throws.totals;
  const auto& chances = sample.dice.chances;
  const std::size_t throws = totals.size();
  if (throws < 2) return;

  LongestRun streak;
  std::vector<LongestRun> droughts(chances.size());
  std::vector<std::size_t> dry_since(chances.size());
  // Each total is read a step ahead, so that its load need not wait for the stores of the one before.
  for (std::size_t i = 0, streak_start = 0, total = totals[0]; i < throws; ++i) {
    const std::size_t next = totals[std::min(i + 1, throws - 1)];
    streak.offer(streak_start, i + 1);
    streak_start += (i + 1 - streak_start) * static_cast<std::size_t>(next != total);
    droughts[total].offer(dry_since[total], i);
    dry_since[total] = i + 1;
    total = next;
  }

  double streaks = 0;
  double fewest_droughts = INFINITY;
  std::size_t driest = 0;
  double possible = 0;
  for (std::size_t total = 0; total < chances.size(); ++total) {
    if (chances[total] == 0) continue;
    ++possible;
    streaks += mean_runs(streak.length, throws, chances[total]);
    droughts[total].offer(dry_since[total], throws);
    if (const double runs = mean_runs(droughts[total].length, throws, 1 - chances[total]);
        runs < fewest_droughts) {
      fewest_droughts = runs;
      driest = total;
    }
  }
  findings.push_back(run_finding(Test::streak, totals[streak.start], streak, streaks, 1));
  findings.push_back(run_finding(Test::drought, driest, droughts[driest], fewest_droughts, possible));
}

}  // namespace oddsmith::dice
