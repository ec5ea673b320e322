#include "oddsmith/routes/ways.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "oddsmith/random/uniform.h"

namespace oddsmith::routes {
namespace {

Answer least_answer(const Question& question) { return question.is_continuous() ? 1 : 0; }

Answer nearest_answer(const Question& question, double wanted) {
  const auto most = static_cast<double>(question.count - 1);
  return wanted > 0
             ? std::max(static_cast<Answer>(std::min(std::round(wanted), most)), least_answer(question))
             : least_answer(question);
}

}  // namespace

std::uint64_t Ways::below(std::uint64_t count) { return uniform_below(random_, count); }

bool Ways::try_ways(std::uint64_t most_listed, std::uint64_t samples, const Play& play) {
  if (list(most_listed, play)) return true;
  sample(samples, play);
  return false;
}

bool Ways::list(std::uint64_t most, const Play& play) {
  mode_ = Mode::listing;
  model_.clear();
  for (std::uint64_t listed = 0; listed < most; ++listed) {
    asked_.clear();
    if (play(false) < 0) return false;
    double ways = 1;
    for (const Asked& asked : asked_) {
      if (asked.question.is_continuous() || asked.question.count > most) return false;
      ways *= static_cast<double>(asked.question.count);
    }
    // Other ways may ask fewer questions, so this is only a sign.
    if (ways > 4 * static_cast<double>(most)) return false;
    model_ = asked_;
    while (!model_.empty() && ++model_.back().answer == model_.back().question.count) model_.pop_back();
    if (model_.empty()) return true;
  }
  return false;
}

void Ways::sample(std::uint64_t samples, const Play& play) {
  double least = std::numeric_limits<double>::infinity();
  model_.clear();
  turn_ = below(1U << 30);
  for (std::uint64_t i = 0; i < samples; ++i) {
    mode_ = model_.empty() || i < samples / 4 || i % 3 == 0 ? Mode::drawing : Mode::changing;
    if (mode_ == Mode::drawing) {
      ++turn_;
      style_ = below(8);
    } else {
      style_ = 2 + below(6);
      surely_changed_ = below(model_.size());
      rarity_ = std::uint64_t{4} << below(std::bit_width(model_.size()) + 1);
    }
    asked_.clear();
    const double distance = play(true);
    if (distance < 0) return;
    if (distance > least) continue;
    least = distance;
    model_ = asked_;
  }
}

Answer Ways::drawn(const Question& question) {
  const Answer low = least_answer(question), high = question.count - 1;
  if (!question.hints.empty() && below(2) == 0)
    return question.hints[below(1 + below(question.hints.size()))];
  if (!question.is_number() && asked_.empty()) return turn_ % question.count;
  // Several long shots may be needed at once, so two styles take the same end of nearly every draw.
  if (style_ < 2 && (question.is_number() || question.count == 2) && below(64) != 0)
    return style_ == 0 ? low : high;
  if (!question.is_number()) return below(question.count);
  if (style_ < 4 && below(2) == 0) return below(2) == 0 ? low : high;
  if (style_ >= 6 && !numbers_.empty() && below(2) == 0) {
    const double place = (numbers_[below(numbers_.size())] - question.low) / question.step;
    if (place >= 0 && place <= static_cast<double>(high))
      return nearest_answer(question, place + (below(2) == 0 ? 0 : static_cast<double>(below(3)) - 1));
  }
  // A round place is short in a route.
  constexpr Answer coarse = 16;
  if (question.is_continuous() && below(4) != 0) return (1 + below(coarse - 1)) * (Question::scale / coarse);
  return low + below(question.count - low);
}

Answer Ways::changed(const Question& question, Answer old) {
  if (!question.is_number()) return (old + 1 + below(question.count - 1)) % question.count;
  if (below(3) == 0) return drawn(question);
  const auto stride = static_cast<double>(Answer{1} << below(std::bit_width(question.count - 1)));
  return nearest_answer(question, static_cast<double>(old) + (below(2) == 0 ? stride : -stride));
}

Answer Ways::answer(const Question& question) {
  const std::size_t place = asked_.size();
  const bool has_model = place < model_.size() && model_[place].question.count == question.count &&
                         model_[place].question.kind == question.kind;
  Answer given = has_model ? model_[place].answer : question.plainest();
  if (mode_ == Mode::drawing || (mode_ == Mode::changing && !has_model)) {
    given = drawn(question);
  } else if (mode_ == Mode::changing && (place == surely_changed_ || below(rarity_) == 0)) {
    given = changed(question, given);
  }
  asked_.push_back({question, given});
  return given;
}

void Ways::append_codes(std::vector<Answer>& codes) const {
  for (const auto& [question, given] : asked_) codes.push_back(question.code_of(given));
}

}  // namespace oddsmith::routes
