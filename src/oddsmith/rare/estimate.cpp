#include "oddsmith/rare/estimate.h"

#include <cmath>
#include <numeric>

#include "oddsmith/rare/pool.h"
#include "oddsmith/stats/tails.h"

namespace oddsmith::rare {
namespace {

using Doubt = Estimate::Doubt;

constexpr double wanted_error = 0.04, wanted_lines = 1 / (wanted_error * wanted_error);
constexpr double fewest_lines = 30;

std::uint64_t hits_of(const threads::Expectation& goal, const threads::Outline& outline,
                      const threads::ThreadTally& tally) {
  std::uint64_t hits = 0;
  for (const auto& [outcome, sighting] : tally.outcomes(outline))
    hits += goal.is_about(outcome) ? sighting.count : 0;
  return hits;
}

Estimate counted(const Question& question, std::uint64_t hits, std::uint64_t threads) {
  return {.question = question,
          .method = Estimate::Method::plain,
          .chance = static_cast<double>(hits) / static_cast<double>(threads),
          .interval = stats::share_interval(hits, threads),
          .is_reached = hits > 0,
          .lines = static_cast<double>(hits),
          .runs = threads};
}

// Trial runs grow until they have taught a forecast. The plan is then fixed, and only fresh runs of it count.
class Splitting {
 public:
  Splitting(const Quest& quest, double effort, const parallel::Control& control)
      : quest_(quest),
        least_work_(least_work * effort),
        most_work_(most_work * effort),
        control_{control.jobs, control.cancel} {}

  Estimate run(const Question& question) {
    const double work_of_run = try_out();
    Pool pool;
    if (plan_.guess > 0) pool = measure(work_of_run);
    Estimate estimate = {.question = question,
                         .doubt = doubt_about(pool),
                         .is_reached = plan_.guess > 0 && !control_.cancelled(),
                         .lines = pool.lines(),
                         .runs = pool.hauls.size(),
                         .steps = steps_,
                         .guides = guides()};
    if (estimate.is_trusted()) {
      estimate.chance = std::min(pool.chance(), 1.0);
      estimate.interval = pool.interval();
    }
    return estimate;
  }

 private:
  // About a second and half a minute of one core.
  static constexpr double least_work = 0.8e9, most_work = 26e9;
  static constexpr double fewest_runs = 24, smallest_crowd = 32;

  void add_runs(Pool& pool, double count) {
    const std::size_t first = pool.hauls.size();
    pool.hauls.resize(first + static_cast<std::size_t>(count));
    parallel::for_each_chunk({first, pool.hauls.size()}, 1, control_, [&](parallel::Range one) {
      pool.hauls[one.begin] = run_crowd(quest_, plan_, runs_ + one.begin - first, control_);
    });
    for (const Haul& haul : std::span(pool.hauls).subspan(first)) {
      ++runs_;
      steps_ += haul.steps;
      work_ += haul.work;
    }
  }

  void learn(const Pool& pool) {
    Lessons lessons;
    for (const Haul& haul : pool.hauls) {
      lessons.rows.insert(lessons.rows.end(), haul.lessons.rows.begin(), haul.lessons.rows.end());
      lessons.values.insert(lessons.values.end(), haul.lessons.values.begin(), haul.lessons.values.end());
    }
    plan_.forecast = &forecast_.emplace(lessons, quest_.signs.size() + 1, quest_.terrain.distances.size(),
                                        std::max(pool.lines(), 8.0));
    plan_.exploring = 0.5;
    plan_.guess = pool.chance();
    work_ += forecast_->fitting_work();
  }

  bool is_explored(const Pool& pool) const {
    for (std::size_t sign = 0; sign < quest_.signs.size(); ++sign) {
      if (quest_.signs.all()[sign].tie != threads::Clue::Tie::none && !pool.has_explored(sign)) return false;
    }
    return true;
  }

  // Returns the work of one run of the plan that it leaves.
  double try_out() {
    constexpr double enough_lines = 60, notes_in_run = 60'000, crowd_bytes = 100e6;
    const double largest =
        std::clamp(crowd_bytes / static_cast<double>(quest_.terrain.walker_bytes), smallest_crowd, 1e5);
    plan_ = {.size = smallest_crowd, .most_work = most_work_ / 200, .noted_share = 1};
    int explored_trials = 0;
    for (double runs = 4;;) {
      Pool pool;
      add_runs(pool, runs);
      if (control_.cancelled()) return 0;
      lines_of_run_ = pool.lines() / runs;
      // A leap in the chance is a way that was not known before, and there may be more. One trial's runs may
      // stop at the same place by luck, so two in a row must.
      explored_trials = is_explored(pool) ? explored_trials + 1 : 0;
      is_settled_ = pool.lines() >= enough_lines && pool.chance() < 2 * plan_.guess &&
                    work_ > least_work_ / 4 && explored_trials >= 2;
      // A forecast is not given up for one that missed what it had found.
      if (pool.chance() > 0 && (pool.chance() > plan_.guess / 10 || pool.lines() > guess_lines_)) {
        learn(pool);
        guess_lines_ = pool.lines();
      }
      const double growth = pool.lines() < enough_lines / 8 || 8 * pool.work() < least_work_ / 4 ? 3 : 2;
      const double allowed = most_work_ * (plan_.guess > 0 ? 0.4 : 0.7);
      if (is_settled_ || work_ + growth * pool.work() > allowed) return pool.work() / runs;
      const double size = std::min(plan_.size * growth, largest), scale = size / plan_.size;
      plan_.size = size;
      plan_.most_work = std::max(plan_.most_work, 2 * scale * pool.work() / runs);
      plan_.noted_share = std::min(1.0, notes_in_run * 4 / (growth * static_cast<double>(pool.steps() + 1)));
      runs = 2 * std::ceil(runs * growth / scale / 2);
      // Threads that end at once cost so little that the runs would never be enough.
      if (runs > 1000) return pool.work() / pool.count();
    }
  }

  Pool measure(double work_of_run) {
    constexpr double most_runs = 100'000;
    // A way that the trials may have missed is best found by all the work that is left.
    if (!is_settled_) least_work_ = std::max(least_work_, most_work_ - work_);
    // The last trial may have been larger than is needed, or than the work that is left allows.
    const double needed = std::max({0.35, 1.3 * wanted_lines / (fewest_runs * lines_of_run_ + 1),
                                    least_work_ / (fewest_runs * work_of_run)});
    const double scale = std::min({1.0, needed, (most_work_ - work_) / (1.2 * fewest_runs * work_of_run)});
    plan_.size = std::max(plan_.size * scale, smallest_crowd);
    plan_.exploring = is_settled_ ? 0.35 : 0.5;
    plan_.most_work = std::max(3 * scale * work_of_run, most_work_ / 1000);
    plan_.noted_share = 0;
    Pool pool;
    for (double more = fewest_runs; more >= 1 && !control_.cancelled();) {
      add_runs(pool, more);
      const double each = pool.work() / pool.count(), error = pool.chance() > 0 ? pool.relative_error() : 1;
      const double shortfall =
          std::max({error * error / (wanted_error * wanted_error),
                    wanted_lines / 2 / std::max(pool.lines(), 1.0), least_work_ / pool.work()});
      if (shortfall <= 1) break;
      more = std::min({std::clamp(shortfall - 1, 0.25, 1.0) * pool.count(), (most_work_ - work_) / each,
                       most_runs - pool.count()});
      more = 2 * std::floor(more / 2);
    }
    return pool;
  }

  Doubt doubt_about(const Pool& pool) const {
    constexpr double largest_error = 0.2, largest_share = 0.2;
    if (control_.cancelled()) return Doubt::interrupted;
    if (plan_.guess == 0) return Doubt::never_reached;
    if (pool.lines() < fewest_lines) return Doubt::few_lines;
    return pool.relative_error() > largest_error || pool.largest_share() > largest_share ? Doubt::uneven_runs
                                                                                         : Doubt::none;
  }

  std::vector<std::string> guides() const {
    constexpr double least_share = 0.02;
    if (!forecast_) return {};
    std::vector<std::string> names;
    for (const threads::Clue& sign : quest_.signs.all()) names.push_back(sign.name);
    names.insert(names.end(), {"the length of the thread", "the place in the story"});
    const std::vector<double>& gains = forecast_->gains();
    std::vector<std::size_t> order(gains.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [&](std::size_t sign) { return gains[sign]; });
    std::vector<std::string> weighty;
    for (const std::size_t sign : order) {
      if (gains[sign] > least_share * gains[order[0]] && std::ranges::count(weighty, names[sign]) == 0)
        weighty.push_back(names[sign]);
    }
    return weighty;
  }

  const Quest& quest_;
  double least_work_, most_work_;
  parallel::Control control_;
  Plan plan_;
  std::optional<Forecast> forecast_;
  bool is_settled_ = false;
  double guess_lines_ = 0, lines_of_run_ = 0;
  std::uint64_t runs_ = 0, steps_ = 0;
  double work_ = 0;
};

Estimate split_over(const threads::Terrain& terrain, const Question& question, std::uint64_t seed,
                    const parallel::Control& control) {
  const Signs signs(terrain);
  const Quest quest = {terrain, signs, question.goal, seed};
  return Splitting(quest, question.effort, control).run(question);
}

}  // namespace

std::optional<Estimate> split(const threads::Playable& story, const Question& question, std::uint64_t seed,
                              const threads::ThreadTally& some, const parallel::Control& control) {
  if (static_cast<double>(hits_of(question.goal, story.outline(), some)) >= wanted_lines) return std::nullopt;
  return split_over(story.terrain(seed, question.goal, question.progress), question, seed, control);
}

Estimate estimate(const threads::Playable& story, const Question& question, std::uint64_t seed,
                  const threads::ThreadTally& plain, const parallel::Control& control,
                  const std::optional<Estimate>& done) {
  const threads::Terrain terrain = story.terrain(seed, question.goal, question.progress);
  if (control.cancelled()) return {.question = question, .doubt = Doubt::interrupted};
  const std::uint64_t hits = hits_of(question.goal, story.outline(), plain);
  if (static_cast<double>(hits) >= wanted_lines) return counted(question, hits, plain.threads);

  // Plain threads are many times quicker, so more of them may do. Those that showed it are not counted again.
  constexpr double most_events = 3e8;
  const double most_threads = question.effort * std::min(10 * static_cast<double>(story.usual_threads()),
                                                         most_events / (plain.mean_length() + 1));
  const auto count_more = [&](double chance) -> Estimate {
    const auto count = static_cast<std::uint64_t>(std::min(most_threads, 4 * wanted_lines / chance));
    const threads::ThreadTally more = story.play(seed, {plain.threads, plain.threads + count}, control);
    if (control.cancelled()) return {.question = question, .doubt = Doubt::interrupted};
    return counted(question, hits_of(question.goal, story.outline(), more), more.threads);
  };
  const double share = hits >= 10 ? static_cast<double>(hits) / static_cast<double>(plain.threads) : 0;
  if (share * most_threads >= wanted_lines) return count_more(share);

  Estimate split = done ? *done : split_over(terrain, question, seed, control);
  constexpr double unbelievable = 1e-4;
  if (split.doubt == Doubt::never_reached && hits > 0) split.doubt = Doubt::few_lines;
  if (split.is_trusted() &&
      stats::binomial_at_least(hits, plain.threads, split.interval.high) < unbelievable) {
    split.doubt = Doubt::contradicted;
    split.chance = 0;
    split.interval = {};
  }
  split.is_reached = split.is_reached || hits > 0;
  // Where progress is hard to judge, they may still do better.
  const double chance = std::max(share, split.chance);
  if (!split.is_interrupted() && split.lines < wanted_lines / 2 &&
      chance * most_threads > 2 * std::max(split.lines, fewest_lines))
    return count_more(chance);
  const bool can_count = !split.is_interrupted() && static_cast<double>(hits) >= fewest_lines;
  return !split.is_trusted() && can_count ? counted(question, hits, plain.threads) : split;
}

std::optional<threads::Judgement> judge(const Estimate& estimate, const threads::Expectation& claim) {
  using threads::Verdict;
  const threads::Expectation& goal = estimate.question.goal;
  if (claim.measure || claim.kind != goal.kind || claim.verb != goal.verb || !estimate.is_reached)
    return std::nullopt;
  if (!estimate.is_trusted()) {
    // All that is known is that it can happen.
    if (claim.bound != 0 || claim.tolerance.value_or(0) != 0) return std::nullopt;
    return threads::Judgement{.verdict = claim.admits(1) ? Verdict::holds : Verdict::fails,
                              .obstacle = "--rare reached it, though too seldom for a figure"};
  }
  const auto [low, high] = estimate.interval;
  threads::Judgement judgement = {.observed = estimate.chance, .interval = estimate.interval};
  // A bare figure passes if it is within twice the interval, which is about four standard errors.
  const stats::Interval leeway = {2 * low - estimate.chance, 2 * high - estimate.chance};
  if (!claim.admits_some(claim.is_bare_figure() && claim.bound > 0 ? leeway : estimate.interval)) {
    judgement.verdict = Verdict::fails;
  } else if (claim.is_bare_figure() ? claim.is_pinned_by(estimate.interval, 0)
                                    : claim.admits(low) && claim.admits(high)) {
    judgement.verdict = Verdict::holds;
  } else {
    judgement.obstacle = "--rare is no more precise than that";
  }
  return judgement;
}

}  // namespace oddsmith::rare
