#include "oddsmith/tuner/tune.h"

#include <limits>
#include <mutex>
#include <numbers>
#include <numeric>
#include <set>

#include "oddsmith/base/numbers.h"
#include "oddsmith/stats/search.h"
#include "oddsmith/tuner/adapting_player.h"

namespace oddsmith::tuner {
namespace {

using stats::Interval;
using stats::Point;
using Relation = threads::Expectation::Relation;

constexpr double endless = std::numeric_limits<double>::infinity();
constexpr std::uint64_t first_look = 4096;  // the samples that the search begins with

// What one setting of the dials gave.
struct Observation {
  Point point;
  std::uint64_t samples = 0;
  OptionCounts options = {};
  std::optional<threads::ThreadTally> tally = {};
  std::optional<players::Player> player = {};  // if one was found for this very setting

  std::vector<stats::Sighting> faults() const {
    std::vector<stats::Sighting> all =
        tally ? tally->faults : std::vector<stats::Sighting>(options.faults.size());
    threads::merge_into(all, options.faults);
    return all;
  }
};

struct TuningCancelled : std::exception {};
struct NoMean : Error {
  using Error::Error;
};

// Like 2 asin(sqrt(share)), its sampling error is about the same at any share; unlike it, so are its bits
// on any machine.
double steadied(double share) {
  share = std::clamp(share, 0.0, 1.0);
  return 1.5 * (std::sqrt(share) - std::sqrt(1 - share));
}

class Tuner {
 public:
  Tuner(const TuneRequest& request, const parallel::Control& control)
      : story_(*request.story),
        measure_count_(story_.setting().measures.size()),
        request_(request),
        samples_(request.samples),
        control_{control.jobs, control.cancel} {
    if (request.player) player_.emplace(story_, *request.player, request.effort, request.confirming_seed());
  }

  Tuning run() {
    for (const Dial& dial : request_.dials) tuning_.before.push_back(dial.start.value);
    tuning_.values = tuning_.before;
    tuning_.results.assign(request_.targets.size(), {.seen = {endless, -endless}});
    try {
      search_and_confirm();
    } catch (const TuningCancelled&) {
      give_best_so_far();
    }
    drop_repeated_faults();
    tuning_.held_a_player = player_ && player_->is_held();
    return tuning_;
  }

 private:
  // Who plays a setting, if the player has an aim: one who will do for the search, or the setting's own.
  enum class Cast { stand_in, own };

  void search_and_confirm() {
    const Point& start = tuning_.before;
    search_ = {.start = start, .score = std::bind_front(&Tuner::score, this)};
    for (const Dial& dial : request_.dials) search_.box.push_back(dial.range);
    if (player_) try_player_at(start);
    units_ = units_from(first_look);
    play_rounds();
    if (look_closer()) play_rounds();
    note_before(start);
  }

  // Each searches on from the latest values, and judges what it finds on threads that no search sees.
  void play_rounds() {
    for (std::optional samples = samples_; samples; samples = samples_to_settle()) {
      search_.samples = *samples / bundle_;
      search_.goals.clear();
      for (std::size_t k = 0; k < request_.targets.size(); ++k) search_.goals.push_back(goal(k));
      search_and_judge(*samples);
    }
  }

  // This shows whether the player must be learned, and how slow they are.
  void try_player_at(const Point& point) {
    try {
      const std::optional<players::Player> found = player_->settle_at(constants_at(point), control_);
      if (found && request_.has_usual_samples) samples_ = std::min(samples_, found->story->usual_threads());
    } catch (const threads::Unplayable&) {
      return;
    }
  }

  // A player who is learned at the new values may do better there than the one whom the search held, and so
  // miss the targets. The search then goes on with that one, and the nearest of its finds stands.
  void search_and_judge(std::uint64_t samples) {
    constexpr int most_searches = 4;
    std::optional<Observation> nearest;
    for (int searches = 1;; ++searches) {
      const Point last = std::exchange(search_.start, stats::search(search_));
      Observation seen = observe(search_.start, request_.confirming_seed(), samples, control_, Cast::own);
      judge(seen);
      if (!player_ || !player_->is_held() || tuning_.met()) return;
      if (!nearest || miss(estimates(seen)) < miss(estimates(*nearest))) nearest = std::move(seen);
      if (searches == most_searches || (searches > 1 && search_.start == last)) break;
    }
    search_.start = nearest->point;
    judge(*nearest);
  }

  // The search's first look is blind to a rare outcome or a jackpot. If a target that is not met turns on
  // one, this makes each of the search's samples a bundle of threads, and returns true.
  bool look_closer() {
    constexpr double enough_seen = 10, largest_bundle = 64;
    if (tuning_.met()) return false;
    const std::vector<double> units = measure_count_ == 0 ? units_ : units_from(samples_);
    double bundle = 1;
    for (std::size_t k = 0; k < units.size(); ++k) {
      const threads::Expectation& claim = request_.targets[k].claim;
      const double observed = tuning_.results[k].after.observed;
      if (tuning_.results[k].after.holds()) continue;
      if (!claim.measure) {
        const double rarity = std::min(std::max(claim.bound, observed), 1 - std::min(claim.bound, observed));
        bundle = std::max(bundle, enough_seen / (first_look * rarity));
      } else if (units[k] > 4 * units_[k]) {
        bundle = largest_bundle;
      }
    }
    bundle = std::min({bundle, largest_bundle, static_cast<double>(samples_) / (4 * first_look)});
    if (bundle < 2) return false;
    bundle_ = static_cast<std::uint64_t>(bundle);
    units_ = units;
    least_miss_ = endless;
    return true;
  }

  // For another round, if that is affordable and could get every target met.
  std::optional<std::uint64_t> samples_to_settle() const {
    const std::uint64_t most = TuneRequest::most_growth * samples_;
    std::uint64_t needed = 0;
    for (const Tuning::Result& result : tuning_.results) {
      if (!result.after.holds()) needed = std::max(needed, result.after.samples_needed.value_or(most + 1));
    }
    if (needed == 0 || needed > most) return std::nullopt;
    return std::clamp(2 * tuning_.samples, needed, most);
  }

  // The very numbers that the report prints, so that typing them in gives the story that was judged.
  std::vector<double> values_at(Point point) const {
    for (std::size_t i = 0; i < point.size(); ++i) {
      const auto [low, high] = request_.dials[i].range;
      if (point[i] == tuning_.before[i] || point[i] == std::round(point[i])) continue;
      if (request_.dials[i].start.is_whole) {
        point[i] = std::clamp(std::round(point[i]), low, high);
        continue;
      }
      const double rounded = as_typed(static_cast<float>(point[i]));
      if (rounded >= low && rounded <= high && std::abs(rounded - point[i]) < 1e-5 * (high - low))
        point[i] = rounded;
    }
    return point;
  }

  threads::Constants constants_at(const Point& point) const {
    threads::Constants constants;
    for (const double value : values_at(point))
      constants.push_back({request_.dials[constants.size()].constant, value});
    return constants;
  }

  std::shared_ptr<const threads::Playable> story_for(Observation& seen, const parallel::Control& control,
                                                     Cast cast) const {
    const threads::Constants constants = constants_at(seen.point);
    if (!player_) return story_.with_constants(constants);
    if (cast == Cast::own) seen.player = player_->settle_at(constants, control);
    auto story = seen.player ? seen.player->story : player_->roughly_at(constants, control);
    if (control.cancelled()) throw TuningCancelled();
    return story;
  }

  Observation observe(const Point& point, std::uint64_t seed, std::uint64_t samples,
                      const parallel::Control& control, Cast cast) const {
    const threads::Constants constants = constants_at(point);
    Observation seen = {point, samples};
    if (std::ranges::any_of(request_.targets, &Target::is_of_option))
      seen.options = request_.count_options(constants, seed, samples, control);
    if (!std::ranges::all_of(request_.targets, &Target::is_of_option))
      seen.tally = story_for(seen, control, cast)->play(seed, {0, samples}, control);
    if (control.cancelled()) throw TuningCancelled();
    for (const Target& target : request_.targets) {
      if (target.claim.measure && seen.tally->measures[*target.claim.measure].count() == 0)
        throw NoMean("'{}': never a finite number", target.claim.text);
    }
    return seen;
  }

  // Some settings may leave nobody who meets the context, or no number to average. If all do, the confirming
  // run says so.
  std::optional<Observation> observe_if_playable(const Point& point, std::uint64_t seed,
                                                 std::uint64_t samples, const parallel::Control& control,
                                                 Cast cast = Cast::stand_in) const {
    try {
      return observe(point, seed, samples, control, cast);
    } catch (const threads::Unplayable&) {
      return {};
    } catch (const NoMean&) {
      return {};
    }
  }

  // By target. Without `possible`, a mean's interval rests on the values that were seen.
  std::vector<stats::Estimate> estimates(const Observation& seen, std::vector<Interval> possible = {}) const {
    possible.resize(measure_count_, stats::any_number);
    std::vector<stats::Estimate> all;
    all.reserve(request_.targets.size());
    for (const Target& target : request_.targets) {
      all.push_back(target.is_of_option
                        ? stats::Estimate::of_share(seen.options.by_target[all.size()], seen.samples)
                        : target.claim.estimate(story_.outline(), *seen.tally, possible));
    }
    return all;
  }

  // A mean counts in its formula's deviations, at the middle of the box.
  std::vector<double> units_from(std::uint64_t samples) const {
    Point middle;
    for (const Interval& range : search_.box) middle.push_back(std::midpoint(range.low, range.high));
    const std::optional<Observation> seen = observe_if_playable(middle, request_.seed, samples, control_);
    std::vector<double> units;
    for (std::size_t k = 0; k < request_.targets.size(); ++k) {
      const double least =
          0.01 * (request_.targets[k].claim.bound == 0 ? 1 : std::abs(request_.targets[k].claim.bound));
      units.push_back(std::max(seen ? std::sqrt(estimates(*seen)[k].variance) : 0, least));
    }
    return units;
  }

  double score_of(std::size_t k, double value) const {
    return std::sqrt(static_cast<double>(bundle_)) *
           (request_.targets[k].claim.measure ? value / units_[k] : steadied(value));
  }

  // Inside what the claim allows, by as much as another seed may differ.
  Interval goal(std::size_t k) const {
    const threads::Expectation& claim = request_.targets[k].claim;
    const double margin = 5 / std::sqrt(static_cast<double>(search_.samples));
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

  // Only the first setting to show a formula's fault is kept for it.
  void note_faults(const Point& point, std::vector<stats::Sighting> faults) {
    bool any_is_new = false;
    for (std::size_t source = 0; source < faults.size(); ++source) {
      if (faults[source].count > 0 && faulty_sources_.insert(source).second) {
        any_is_new = true;
      } else {
        faults[source] = {};
      }
    }
    if (any_is_new) tuning_.faults_elsewhere.push_back({values_at(point), std::move(faults)});
  }

  void drop_repeated_faults() {
    for (Tuning::Faults& elsewhere : tuning_.faults_elsewhere) {
      for (std::size_t source = 0; source < std::min(elsewhere.by_source.size(), tuning_.faults.size());
           ++source) {
        if (tuning_.faults[source].count > 0) elsewhere.by_source[source] = {};
      }
    }
  }

  double miss(const std::vector<stats::Estimate>& found) const {
    double squares = 0;
    for (std::size_t k = 0; k < found.size(); ++k) {
      const double score = score_of(k, found[k].value);
      squares += std::pow(score - std::clamp(score, search_.goals[k].low, search_.goals[k].high), 2);
    }
    return std::sqrt(squares);
  }

  // Few samples may look good by luck, so their error counts against them.
  void keep_if_best(const Observation& seen, const std::vector<stats::Estimate>& found) {
    const double at_worst =
        miss(found) + 2 * std::sqrt(static_cast<double>(bundle_) / static_cast<double>(seen.samples));
    const std::scoped_lock lock(mutex_);
    if (at_worst < least_miss_) least_miss_ = at_worst, best_ = seen;
  }

  std::vector<stats::Scores> score(const std::vector<Point>& points, std::uint64_t samples) {
    std::vector<std::vector<stats::Estimate>> found(points.size());
    std::vector<std::vector<stats::Sighting>> faults(points.size());
    const parallel::Control each = {points.size() > 1 ? 1 : control_.jobs, control_.cancel};
    parallel::for_each_chunk({0, points.size()}, 1, control_, [&](parallel::Range one) {
      const std::optional<Observation> seen =
          observe_if_playable(points[one.begin], request_.seed, samples * bundle_, each);
      if (!seen) return;
      found[one.begin] = estimates(*seen);
      faults[one.begin] = seen->faults();
      keep_if_best(*seen, found[one.begin]);
    });
    if (control_.cancelled()) throw TuningCancelled();
    tuning_.settings_tried += points.size();
    std::vector<stats::Scores> scores(points.size());
    for (std::size_t i = 0; i < points.size(); ++i) {
      note_faults(points[i], std::move(faults[i]));
      for (std::size_t k = 0; const stats::Estimate& estimate : found[i]) {
        note_seen(k, estimate.variance > 0 ? estimate.interval() : Interval{estimate.value, estimate.value});
        scores[i].push_back(score_of(k++, estimate.value));
      }
    }
    return scores;
  }

  void judge(const Observation& seen) {
    // The search had a sampling error too.
    constexpr double leeway = threads::Expectation::usual_leeway * std::numbers::sqrt2;
    tuning_.values = values_at(seen.point);
    tuning_.samples = seen.samples;
    tuning_.faults = seen.faults();
    tuning_.player = seen.player;
    if (player_) tuning_.tally = seen.tally;
    const std::vector<Interval> possible =
        seen.tally ? story_.with_constants(constants_at(seen.point))->measure_extremes(*seen.tally)
                   : std::vector<Interval>();
    const std::vector<stats::Estimate> found = estimates(seen, possible);
    for (std::size_t k = 0; k < found.size(); ++k) {
      const auto& [claim, is_of_option] = request_.targets[k];
      tuning_.results[k].after = is_of_option || !seen.tally
                                     ? claim.judge(found[k], seen.samples, leeway)
                                     : claim.judge(story_.outline(), *seen.tally, possible, leeway);
      note_seen(k, {found[k].value, found[k].value});
    }
  }

  void note_before(const Point& start) {
    constexpr std::uint64_t most_samples = 100'000;
    if (search_.start == start) {
      for (Tuning::Result& result : tuning_.results) result.before = result.after.observed;
    } else if (const auto seen = observe_if_playable(start, request_.confirming_seed(),
                                                     std::min(samples_, most_samples), control_, Cast::own)) {
      for (std::size_t k = 0; const stats::Estimate& estimate : estimates(*seen))
        tuning_.results[k++].before = estimate.value;
    }
  }

  // The search chose these threads for looking good, so they decide nothing.
  void give_best_so_far() {
    tuning_.cancelled = true;
    if (best_) judge(*best_);
    for (Tuning::Result& result : tuning_.results)
      result.after = {.observed = result.after.observed, .interval = result.after.interval};
  }

  const threads::Playable& story_;
  std::size_t measure_count_;
  const TuneRequest& request_;
  std::uint64_t samples_;
  parallel::Control control_;
  mutable std::optional<AdaptingPlayer> player_;  // it remembers whom it has found
  stats::SearchRequest search_;
  std::vector<double> units_;
  std::uint64_t bundle_ = 1;  // threads in each sample of the search
  std::set<std::size_t> faulty_sources_;
  std::mutex mutex_;
  std::optional<Observation> best_;
  double least_miss_ = endless;
  Tuning tuning_;
};

}  // namespace

Tuning tune(const TuneRequest& request, const parallel::Control& control) {
  return Tuner(request, control).run();
}

}  // namespace oddsmith::tuner
