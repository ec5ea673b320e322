#include "oddsmith/players/learned/champion.h"

#include "oddsmith/players/learned/rule.h"
#include "oddsmith/random/float_math.h"

namespace oddsmith::players::learned {

Champion::Duel Champion::duel(const threads::Strategy* challenger, Work work) {
  constexpr std::uint64_t most_threads = 200'000;
  std::vector<double> scores, held;
  const std::uint64_t loopyboobies = ground_.loopyboobies();
  const std::uint64_t first = ground_.play_for(challenger, work / 2, most_threads, scores).begin;
  Duel result = {.has_stalled = ground_.loopyboobies() > loopyboobies};
  // The holder's threads may be far longer.
  const Rule holder(Judge{policy_});
  for (const Work end = ground_.work() + work;
       held.size() < scores.size() && (held.empty() || ground_.work() < end);) {
    const std::vector<double> more =
        ground_.play(&holder, {first + held.size(), first + std::min(2 * held.size() + 8, scores.size())});
    held.insert(held.end(), more.begin(), more.end());
  }
  double squares = 0;
  for (std::size_t thread = 0; thread < held.size(); ++thread) {
    const double lead = ground_.counted(scores[thread]) - ground_.counted(held[thread]);
    result.lead += lead;
    squares += lead * lead;
  }
  const auto count = static_cast<double>(held.size());
  result.lead /= count;
  result.error = std::sqrt(std::max(squares / count - result.lead * result.lead, 0.0) / count);
  result.score = ground_.mean_of(scores);
  result.threads = scores.size();
  return result;
}

Champion::Duel Champion::duel(const Policy& challenger, Work work) {
  const Rule rule(Judge{challenger});
  return duel(&rule, work);
}

void Champion::crown(const Policy& policy, const Duel& won) {
  policy_ = policy;
  gain_ += won.lead;
  score_ = won.score;
  flawless_threads_ = ground_.is_chance() && won.score == 1 ? flawless_threads_ + won.threads : 0;
}

void Champion::try_if_better(const Policy& challenger, Work work, double errors) {
  if (const Duel result = duel(challenger, work); result.is_won(errors)) crown(challenger, result);
}

void Champion::meet(const Practice& practice, Work work) {
  if (practice.is_aimless()) return;
  const Policy plain = {practice.network()};
  const Duel first = duel(plain, work);
  const bool minds_stalls = first.has_stalled && ground_.loopybooby_score() <= ground_.worst();
  // More practice is likely to be better, so it need only not be worse.
  if (minds_stalls ? first.is_won(0) : !first.is_lost()) crown(plain, first);
  if (first.score < ground_.best()) try_if_better({plain.network, practice.book()}, work / 8, 2.5);
  if (!minds_stalls) return;
  for (const float temperature : {0.1F, 0.03F, 0.01F})
    try_if_better({plain.network, nullptr, temperature}, work / 3, 1);
  if (!ground_.is_chance() || score_ == 0 || !policy_.network) return;
  Policy resigning = policy_;
  resigning.despair = float_math::log(static_cast<float>(score_) / 200);
  if (const Duel result = duel(resigning, work / 2); !result.is_lost()) crown(resigning, result);
}

void Champion::meet_random_play(Work work) {
  if (policy_.network) try_if_better({}, work, 1);
}

bool Champion::loses_to_story(Work work) { return duel(nullptr, work).is_won(3); }

}  // namespace oddsmith::players::learned
