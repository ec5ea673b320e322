// Where a learner plays: it hands out fresh threads, scores them by the aim, and counts the work.
#pragma once

#include <cmath>

#include "oddsmith/threads/aim.h"
#include "oddsmith/threads/playable.h"

namespace oddsmith::players::learned {

// Work is counted in units of about a nanosecond.
using Work = double;

class Ground {
 public:
  struct Cancelled {};

  // The story must outlive it. No thread of its own is among those of `seed`.
  Ground(const threads::Playable& story, const threads::Aim& aim, std::uint64_t seed,
         const parallel::Control& control);

  // Numbers that it has not handed out before.
  parallel::Range fresh(std::uint64_t count);
  // Higher is better. A score is NaN where a mean has no number: see counted(). Without a strategy, the story
  // is played as written. Throws Cancelled.
  std::vector<double> play(const threads::Strategy* strategy, parallel::Range threads);
  // As many fresh threads as take about this much work, though at least a few.
  parallel::Range play_for(const threads::Strategy* strategy, Work work, std::uint64_t most_threads,
                           std::vector<double>& scores);

  // Of the last threads that were played. The loopybooby comes after the outline's outcomes.
  std::span<const std::uint32_t> outcomes() const { return ends_.outcomes; }
  std::uint32_t loopybooby() const { return static_cast<std::uint32_t>(score_of_outcome_.size() - 1); }

  // Then each thread scores 0 or 1.
  bool is_chance() const { return !aim_.subject.measure; }
  // Both are of the scores so far.
  double worst() const { return worst_ <= best_ ? worst_ : 0; }
  double best() const { return worst_ <= best_ ? best_ : 0; }
  double counted(double score) const { return std::isnan(score) ? worst() : score; }
  double mean_of(std::span<const double> scores) const;
  double loopybooby_score() const { return is_chance() ? score_of_outcome_.back() : worst(); }

  const std::vector<threads::Sense>& senses() const { return senses_; }
  std::size_t option_count() const { return story_->outline().option_count; }
  std::uint64_t seed() const { return seed_; }
  std::uint64_t threads_played() const { return threads_played_; }
  std::uint64_t loopyboobies() const { return loopyboobies_; }
  std::uint64_t choices_made() const { return relay_->sights; }

  Work work() const { return work_; }
  void charge(Work work) { work_ += work; }
  Work work_of_sight = 0;  // what a strategy spends on each, besides its prospects

 private:
  // The story is given one strategy, once, which passes each sight on to the current one.
  struct Relay final : threads::Strategy {
    class Counter;

    std::unique_ptr<threads::Chooser> chooser() const override;

    const threads::Strategy* current = nullptr;
    mutable std::atomic<std::uint64_t> sights = 0, prospects = 0;
  };

  void charge_for(const threads::ThreadTally& tally, double sights, double prospects);

  threads::Aim aim_;
  std::uint64_t seed_;
  parallel::Control control_;
  std::shared_ptr<Relay> relay_ = std::make_shared<Relay>();
  const threads::Playable& written_;
  std::unique_ptr<threads::Playable> story_;
  std::vector<threads::Sense> senses_;
  std::vector<double> score_of_outcome_;
  std::size_t measure_count_;
  Work work_of_slow_thread_ = 0, work_of_slow_event_ = 0;

  threads::ThreadEnds ends_;
  std::uint64_t next_thread_ = 0, threads_played_ = 0, loopyboobies_ = 0;
  double worst_ = std::numeric_limits<double>::infinity(), best_ = -worst_;
  Work work_ = 0;
};

}  // namespace oddsmith::players::learned
