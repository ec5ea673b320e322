#include "oddsmith/players/learned/ground.h"

#include <numeric>

#include "oddsmith/random/splitmix64.h"

namespace oddsmith::players::learned {

class Ground::Relay::Counter final : public threads::Chooser {
 public:
  explicit Counter(const Relay& relay) : relay_(relay), chooser_(relay.current->chooser()) {}
  Counter(const Counter&) = delete;
  Counter& operator=(const Counter&) = delete;
  ~Counter() override {
    relay_.sights += sights_;
    relay_.prospects += prospects_;
  }

  std::size_t choose(const threads::Sight& sight) override {
    ++sights_;
    prospects_ += sight.prospects.size();
    return chooser_->choose(sight);
  }

 private:
  const Relay& relay_;
  std::unique_ptr<Chooser> chooser_;
  std::uint64_t sights_ = 0, prospects_ = 0;
};

std::unique_ptr<threads::Chooser> Ground::Relay::chooser() const { return std::make_unique<Counter>(*this); }

Ground::Ground(const threads::Playable& story, const threads::Aim& aim, std::uint64_t seed,
               const parallel::Control& control)
    : aim_(aim),
      seed_(SplitMix64(seed)()),
      control_{control.jobs, control.cancel},
      written_(story),
      story_(story.with_strategy(relay_)),
      senses_(story.senses()),
      measure_count_(story.setting().measures.size()) {
  std::vector<threads::Outcome> outcomes = story.outline().outcomes;
  outcomes.push_back({threads::Outcome::Kind::loopybooby});
  for (const threads::Outcome& outcome : outcomes)
    score_of_outcome_.push_back(aim.subject.is_about(outcome) == aim.wants_most ? 1 : 0);
  // A story that usually plays fewer threads does so because they are slow.
  constexpr Work usual_threadtest = 1e9;
  if (const std::uint64_t usual = story.usual_threads(); usual < threads::default_threads)
    work_of_slow_thread_ = usual_threadtest / static_cast<double>(usual);
}

parallel::Range Ground::fresh(std::uint64_t count) {
  next_thread_ += count;
  return {next_thread_ - count, next_thread_};
}

double Ground::mean_of(std::span<const double> scores) const {
  double sum = 0;
  for (const double score : scores) sum += counted(score);
  return sum / static_cast<double>(scores.size());
}

void Ground::charge_for(const threads::ThreadTally& tally, double sights, double prospects) {
  const auto threads = static_cast<double>(tally.threads), senses = static_cast<double>(senses_.size());
  const double events = tally.mean_length() * threads + threads;
  const auto offers = static_cast<double>(std::reduce(tally.offered.begin(), tally.offered.end()));
  if (work_of_slow_event_ == 0) work_of_slow_event_ = work_of_slow_thread_ * threads / events;
  const Work setting_out = 1e5 + 100 * static_cast<double>(tally.offered.size()) +
                           400 * static_cast<double>(tally.transitions.size());
  work_ += setting_out + (30 + senses) * threads + 10 * events + offers +
           work_of_slow_event_ * (2 * events + prospects) + (20 + 2 * senses + work_of_sight) * sights +
           (70 + 2 * senses) * prospects;
}

std::vector<double> Ground::play(const threads::Strategy* strategy, parallel::Range threads) {
  relay_->current = strategy;
  const std::uint64_t sights = relay_->sights, prospects = relay_->prospects;
  ends_.prepare(threads, measure_count_);
  const threads::ThreadTally tally =
      (strategy != nullptr ? *story_ : written_).play_each(seed_, ends_, control_);
  if (control_.cancelled()) throw Cancelled();
  charge_for(tally, static_cast<double>(relay_->sights - sights),
             static_cast<double>(relay_->prospects - prospects));
  threads_played_ += threads.size();
  loopyboobies_ += tally.loops.count;

  std::vector<double> scores;
  for (const std::uint32_t outcome : ends_.outcomes) {
    double score = score_of_outcome_[outcome];
    if (!is_chance()) {
      score = ends_.measures[*aim_.subject.measure][scores.size()] * (aim_.wants_most ? 1 : -1);
      if (outcome == loopybooby() || !std::isfinite(score)) score = std::numeric_limits<double>::quiet_NaN();
    }
    worst_ = std::fmin(worst_, score);
    best_ = std::fmax(best_, score);
    scores.push_back(score);
  }
  return scores;
}

parallel::Range Ground::play_for(const threads::Strategy* strategy, Work work, std::uint64_t most_threads,
                                 std::vector<double>& scores) {
  const std::uint64_t first = next_thread_;
  const Work begun = work_;
  scores.clear();
  // Nothing tells how long a new strategy's threads are but playing them.
  for (std::uint64_t count = 8; count > scores.size() / 8;) {
    const std::vector<double> more = play(strategy, fresh(count));
    scores.insert(scores.end(), more.begin(), more.end());
    const double share_left = std::clamp(work / (work_ - begun) - 1, 0.0, 3.0);
    count = std::min(static_cast<std::uint64_t>(share_left * static_cast<double>(scores.size())),
                     most_threads - std::min<std::uint64_t>(most_threads, scores.size()));
  }
  return {first, next_thread_};
}

}  // namespace oddsmith::players::learned
