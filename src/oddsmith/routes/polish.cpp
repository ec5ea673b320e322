#include "oddsmith/routes/polish.h"

#include <algorithm>

#include "oddsmith/routes/following.h"

namespace oddsmith::routes {
namespace {

// By event; first, those before any.
using Codes = std::vector<std::vector<Answer>>;

// Gives each event its own answers, as far as they fit.
class Improviser final : public Answerer {
 public:
  // With only one list, the events take their answers from it in turn.
  explicit Improviser(const Codes& codes) : codes_(codes) {}

  void begin_event() override {
    given.emplace_back();
    if (codes_.size() == 1) return;
    ++event_;
    place_ = 0;
  }

  Answer answer(const Question& question) override {
    constexpr std::size_t plain_answers = 16;
    const std::span<const Answer> own = event_ < codes_.size() ? codes_[event_] : std::span<const Answer>();
    Answer answer = question.answer_of(place_ < own.size() ? own[place_] : 0);
    // A story may draw until it gets something new.
    if (place_ >= own.size() + plain_answers && !question.is_continuous())
      answer = (mixed(place_, 0) >> 8) % question.count;
    if (answer >= question.count) answer = question.plainest();
    if (question.kind != Question::Kind::pick && answer != question.plainest())
      luck.emplace_back(given.size() - 1, given.back().size());
    given.back().push_back(question.code_of(answer));
    ++place_;
    return answer;
  }

  Codes given = {{}};
  std::vector<std::pair<std::size_t, std::size_t>> luck;  // the places in that of draws that are not plain

 private:
  const Codes& codes_;
  std::size_t event_ = 0, place_ = 0;
};

// Calls `try_without` on all of some things, then on each half, and so on. It says whether they are gone.
template <class Count, class TryWithout>
void whittle(const Count& count, const TryWithout& try_without) {
  for (std::size_t size = count(); size > 0; size = size > 1 ? (size + 1) / 2 : 0) {
    for (std::size_t first = 0; first < count();) {
      if (!try_without(first, std::min(first + size, count()))) first += size > 4 ? size : 1;
    }
  }
}

class Polisher {
 public:
  Polisher(const threads::Outline& outline, const Terrain& terrain, const Target& target, std::uint64_t work)
      : outline_(outline), terrain_(terrain), target_(target), work_left_(work) {}

  // Keeps these answers if they lead to the target.
  bool adopt(const Codes& codes, std::uint32_t events) {
    Improviser improviser(codes);
    const Walk walk = terrain_.walk(improviser, events, false);
    work_left_ -= std::min(work_left_, walk.work);
    if (!walk.passes(target_)) return false;
    route_ = {static_cast<std::uint32_t>(walk.transcript.turns.size()), {}, check_of(outline_, walk)};
    codes_ = std::move(improviser.given);
    luck_ = std::move(improviser.luck);
    return true;
  }

  void drop_events() {
    const std::uint64_t kept_back = work_left_ / 3;
    whittle([&] { return work_left_ > kept_back ? std::size_t{route_.events} : 0; },
            [&](std::size_t first, std::size_t last) {
              Codes codes = codes_;
              codes.erase(codes.begin() + static_cast<std::ptrdiff_t>(first + 1),
                          codes.begin() + static_cast<std::ptrdiff_t>(last + 1));
              codes.emplace_back();
              return adopt(codes, route_.events - (last - first));
            });
  }

  void drop_luck() {
    whittle([&] { return work_left_ > 0 ? luck_.size() : 0; },
            [&](std::size_t first, std::size_t last) {
              Codes codes = codes_;
              for (const auto& [event, place] : std::span(luck_).subspan(first, last - first))
                codes[event][place] = 0;
              return adopt(codes, route_.events);
            });
  }

  Route route() const {
    Route route = route_;
    for (const std::vector<Answer>& own : codes_)
      route.codes.insert(route.codes.end(), own.begin(), own.end());
    return route;
  }

 private:
  const threads::Outline& outline_;
  const Terrain& terrain_;
  const Target& target_;
  std::uint64_t work_left_;
  Route route_;
  Codes codes_;
  std::vector<std::pair<std::size_t, std::size_t>> luck_;
};

}  // namespace

std::optional<Route> polished(const threads::Outline& outline, const Terrain& terrain, const Route& found,
                              const Target& target, std::uint64_t work) {
  Polisher polisher(outline, terrain, target, work);
  if (!polisher.adopt({found.codes}, found.events)) return std::nullopt;
  polisher.drop_events();
  polisher.drop_luck();
  return polisher.route();
}

}  // namespace oddsmith::routes
