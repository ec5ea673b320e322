#include "oddsmith/routes/wander.h"

#include <algorithm>
#include <array>

#include "oddsmith/random/splitmix64.h"
#include "oddsmith/random/uniform.h"

namespace oddsmith::routes {
namespace {

class Wanderer final : public Answerer {
 public:
  explicit Wanderer(std::uint64_t seed) : random_(seed) {}

  void begin() {
    constexpr std::array<std::uint64_t, 6> upsets = {0, 1, 8, 32, 32, 60};
    route = {};
    upsets_ = upsets[below(upsets.size())];
    habit_ = random_();
    stubbornness_ = below(2) == 0 ? 0 : 32 + below(32);
  }

  Answer answer(const Question& question) override {
    Answer given = question.is_continuous() ? 1 + below(question.count - 1) : below(question.count);
    if (question.kind == Question::Kind::chance) {
      given = below(64) < upsets_ ? 1 : 0;
    } else if (!question.is_continuous() && below(64) < stubbornness_) {
      given = (mixed(habit_, question.count) >> 8) % question.count;
    }
    route.codes.push_back(question.code_of(given));
    return given;
  }

  Route route;

 private:
  std::uint64_t below(std::uint64_t count) { return uniform_below(random_, count); }

  SplitMix64 random_;
  // In 64ths: how often the less likely thing happens, and how often a question gets its usual answer.
  std::uint64_t upsets_ = 0, stubbornness_ = 0;
  std::uint64_t habit_ = 0;
};

}  // namespace

void wander(Space& space, const Pass& pass, const parallel::Control& control) {
  using To = Space::Step::To;
  // A loop with no choice in it may never end.
  constexpr std::uint64_t most_work_of_turn = 300'000;
  Wanderer wanderer(pass.seed);
  std::vector<std::size_t> reached;
  const auto goes_on = [&] { return space.work < pass.most_work && !control.cancelled(); };
  const auto is_missing = [&](std::size_t target) { return pass.to_beat[target] == Pass::no_route; };
  while (goes_on() && std::ranges::any_of(pass.wanted, is_missing)) {
    wanderer.begin();
    std::uint32_t& events = wanderer.route.events;
    std::string state;
    for (std::uint64_t turn_began = space.work; goes_on() && space.work - turn_began < most_work_of_turn;) {
      reached.clear();
      const Space::Step step = space.step(state, wanderer, reached);
      for (const std::size_t target : reached) {
        if (is_missing(target)) pass.found(target, wanderer.route);
      }
      if (step.to != To::draw && (step.to != To::turn || events++ == pass.max_events)) break;
      if (step.to == To::turn) turn_began = space.work;
      state = step.state;
    }
  }
}

}  // namespace oddsmith::routes
