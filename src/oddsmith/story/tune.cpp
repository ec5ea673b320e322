#include "oddsmith/story/tune.h"

#include <limits>
#include <numeric>
#include <set>

#include "oddsmith/stats/search.h"
#include "oddsmith/story/quicktest.h"
#include "oddsmith/story/threadtest.h"
#include "oddsmith/story/unmet_context.h"

namespace oddsmith::story {
namespace {

using stats::Interval;
using stats::Point;
using Relation = threads::Expectation::Relation;

constexpr double endless = std::numeric_limits<double>::infinity();

struct Observation {
  double value = 0;
  double deviation = 0;  // of one sample
  Interval interval;
};
using Observations = std::vector<Observation>;

struct TuningCancelled : std::exception {};
struct NoMean : Error {
  using Error::Error;
};

Observation observed_share(double share, std::uint64_t samples) {
  const auto count = static_cast<std::uint64_t>(std::round(share * static_cast<double>(samples)));
  return {share, std::sqrt(share * (1 - share)), stats::share_interval(count, samples)};
}

// Like 2 asin(sqrt(share)), its sampling error is about the same at any share; unlike it, so are its bits
// on any machine.
double steadied(double share) {
  share = std::clamp(share, 0.0, 1.0);
  return 1.5 * (std::sqrt(share) - std::sqrt(1 - share));
}

class Tuner {
 public:
  Tuner(const World& world, const TuneRequest& request, const parallel::Control& control)
      : world_(world), request_(request), control_{control.jobs, control.cancel} {}

  Tuning run() {
    stats::SearchRequest search = {.samples = request_.samples};
    const Story untuned(world_, request_.setup);
    for (const Dial& dial : request_.dials) {
      tuning_.before.push_back(untuned.world.constants[dial.constant]);
      search.box.push_back(dial.range);
      search.start.push_back(tuning_.before.back());
    }
    tuning_.results.assign(request_.targets.size(), {.seen = {endless, -endless}});
    choose_units(search.box);
    for (std::size_t k = 0; k < request_.targets.size(); ++k) search.goals.push_back(goal(k));
    search.score = [this](const std::vector<Point>& points, std::uint64_t samples) {
      return score(points, samples);
    };

    const Point found = stats::search(search);
    tuning_.values.assign(found.begin(), found.end());
    confirm(search.start, found);
    return tuning_;
  }

 private:
  Setup setup_at(const Point& point) const {
    Setup setup = request_.setup;
    for (std::size_t i = 0; i < point.size(); ++i)
      setup.constants.push_back(
          {world_.names.constants[request_.dials[i].constant], static_cast<float>(point[i])});
    return setup;
  }

  // One for each role that a target names.
  std::vector<RoleTally> quicktests(const Setup& setup, std::uint64_t seed, std::uint64_t samples,
                                    const parallel::Control& control) const {
    std::set<std::string> names;
    for (const Target& target : request_.targets) {
      if (target.role) names.insert(world_.role_name(target.role->verb, target.role->in(world_)));
    }
    if (names.empty()) return {};
    const Story story(world_, setup.for_quicktest());
    return quicktest(story, roles_to_test(story, {names.begin(), names.end()}), false, seed, {0, samples},
                     control);
  }

  Observations observe(const Point& point, std::uint64_t seed, std::uint64_t samples,
                       const parallel::Control& control) const {
    const Setup setup = setup_at(point);
    const std::vector<RoleTally> pies = quicktests(setup, seed, samples, control);
    std::optional<ThreadTally> tally;
    Observations all;
    for (const Target& target : request_.targets) {
      if (!target.role && !tally) tally = threadtest({world_, setup}, seed, {0, samples}, control);
      if (control.cancelled()) throw TuningCancelled();
      if (target.role) {
        const RoleTally& pie = *std::ranges::find(pies, *target.role, &RoleTally::role);
        const std::uint64_t count = pie.by_option(world_, 0)[target.option];
        all.push_back(observed_share(static_cast<double>(count) / static_cast<double>(samples), samples));
      } else if (const std::optional<std::size_t> measure = target.claim.measure) {
        const stats::Summary& summary = tally->measures[*measure];
        if (summary.count() == 0) throw NoMean("'{}': never a finite number", target.claim.text);
        all.push_back({summary.mean(), summary.deviation(), summary.mean_interval()});
      } else {
        all.push_back(observed_share(target.claim.observed(world_, *tally), samples));
      }
    }
    return all;
  }

  // Some settings may leave nobody who meets the context, or no number to average. If all do, confirm() says
  // so.
  Observations observe_if_playable(const Point& point, std::uint64_t seed, std::uint64_t samples,
                                   const parallel::Control& control) const {
    try {
      return observe(point, seed, samples, control);
    } catch (const UnmetContext&) {
      return {};
    } catch (const NoMean&) {
      return {};
    }
  }

  // A mean counts in its formula's deviations, at the middle of the box.
  void choose_units(const std::vector<Interval>& box) {
    Point middle;
    for (const Interval& range : box) middle.push_back(std::midpoint(range.low, range.high));
    const Observations seen = observe_if_playable(middle, request_.seed, 4096, control_);
    for (std::size_t k = 0; k < request_.targets.size(); ++k) {
      const double least =
          0.01 * (request_.targets[k].claim.bound == 0 ? 1 : std::abs(request_.targets[k].claim.bound));
      units_.push_back(std::max(seen.empty() ? 0 : seen[k].deviation, least));
    }
  }

  double score_of(std::size_t k, double value) const {
    return request_.targets[k].claim.measure ? value / units_[k] : steadied(value);
  }

  // Inside what the claim allows, by as much as another seed may differ.
  Interval goal(std::size_t k) const {
    const threads::Expectation& claim = request_.targets[k].claim;
    const double margin = 5 / std::sqrt(static_cast<double>(request_.samples));
    const double bound = score_of(k, claim.bound), tolerance = claim.tolerance.value_or(0);
    if (claim.relation == Relation::near) {
      return {std::min(bound, score_of(k, claim.bound - tolerance) + margin),
              std::max(bound, score_of(k, claim.bound + tolerance) - margin)};
    }
    if (claim.relation == Relation::less || claim.relation == Relation::at_most)
      return {-endless, std::max(bound - margin, score_of(k, -endless))};
    return {std::min(bound + margin, score_of(k, endless)), endless};
  }

  // Only as far as is sure, or the error of a few samples would pass for the constants' doing.
  void note_seen(std::size_t k, const Interval& somewhere_in) {
    Interval& seen = tuning_.results[k].seen;
    seen = {std::min(seen.low, somewhere_in.high), std::max(seen.high, somewhere_in.low)};
  }

  std::vector<stats::Scores> score(const std::vector<Point>& points, std::uint64_t samples) {
    std::vector<Observations> seen(points.size());
    const parallel::Control each = {points.size() > 1 ? 1 : control_.jobs, control_.cancel};
    parallel::for_each_chunk({0, points.size()}, 1, control_, [&](parallel::Range one) {
      seen[one.begin] = observe_if_playable(points[one.begin], request_.seed, samples, each);
    });
    if (control_.cancelled()) throw TuningCancelled();
    tuning_.settings_tried += points.size();
    std::vector<stats::Scores> scores(points.size());
    for (std::size_t i = 0; i < points.size(); ++i) {
      for (std::size_t k = 0; k < seen[i].size(); ++k) {
        const auto& [value, deviation, interval] = seen[i][k];
        note_seen(k, deviation > 0 ? interval : Interval{value, value});
        scores[i].push_back(score_of(k, value));
      }
    }
    return scores;
  }

  void confirm(const Point& start, const Point& found) {
    constexpr std::uint64_t samples_before = 100'000;
    const std::uint64_t seed = request_.confirming_seed();
    const Observations after = observe(found, seed, request_.samples, control_);
    const Observations before =
        found == start
            ? after
            : observe_if_playable(start, seed, std::min(request_.samples, samples_before), control_);
    for (std::size_t k = 0; k < after.size(); ++k) {
      const threads::Expectation& claim = request_.targets[k].claim;
      Tuning::Result& result = tuning_.results[k];
      if (!before.empty()) result.before = before[k].value;
      result.after = after[k].value;
      result.interval = after[k].interval;
      note_seen(k, {result.after, result.after});
      // The search had a sampling error too.
      const double deviation = claim.measure ? std::max(after[k].deviation, units_[k])
                                             : std::sqrt(claim.bound * (1 - claim.bound));
      result.met =
          claim.admits(result.after, deviation * std::sqrt(2 / static_cast<double>(request_.samples)));
    }
  }

  const World& world_;
  const TuneRequest& request_;
  parallel::Control control_;
  std::vector<double> units_;
  Tuning tuning_;
};

}  // namespace

std::optional<Tuning> tune(const World& world, const TuneRequest& request, const parallel::Control& control) {
  try {
    return Tuner(world, request, control).run();
  } catch (const TuningCancelled&) {
    return std::nullopt;
  }
}

}  // namespace oddsmith::story
