#include <algorithm>
#include <cmath>

#include "bench/story/hand_written/choice.h"
#include "bench/story/hand_written/draws.h"
#include "bench/story/peers.h"

namespace oddsmith::bench {
namespace {

float unbounded(float x) {
  x = std::clamp(x, -0.9999F, 0.9999F);
  return x / (1 - std::abs(x));
}

float bounded_sum(float a, float b) {
  const float sum = unbounded(a) + unbounded(b);
  return sum / (1 + std::abs(sum));
}

class Tavern {
 public:
  enum Verb : int {
    flirt,
    rebuff,
    insult,
    slap,
    punch,
    apologize,
    sulk,
    thrown_out,
    dance,
    share_a_drink,
    flee,
    over
  };

  explicit Tavern(std::mt19937& random) : random_(random) {
    std::normal_distribution<float> liking(0, 0.4F);
    temper_ = {0.6F + 0.4F * bipolar(random), bipolar(random), bipolar(random), -0.4F};
    strength_ = {bipolar(random), 0.5F, bipolar(random), bipolar(random)};
    for (int a = 0; a < 4; ++a) {
      anger_[a] = 0.5F * bipolar(random);
      for (int b = 0; b < 4; ++b) affection_[a][b] = a == b ? 0 : std::clamp(liking(random), -1.0F, 1.0F);
    }
    affection_[2][1] = 0.7F;
    other_ = static_cast<int>(random() % 2);
    self_ = 2 + static_cast<int>(random() % 2);
  }

  // `other_` did the verb to `self_`, who now answers it.
  int step(int verb) {
    const int next = answer(verb);
    std::swap(self_, other_);
    return next;
  }

 private:
  float unit() { return static_cast<float>(random_() >> 8) * 0x1p-24F; }

  void provoke(float anger, float tension) {
    anger_[self_] = bounded_sum(anger_[self_], anger);
    tension_ = std::min(1.0F, tension_ + tension);
  }

  int answer_flirt(float liking) {
    ++flirts_[other_][self_];
    const float to_dance = std::exp(4 * liking), to_rebuff = std::exp(-4 * liking);
    const float to_slap = std::exp(4 * (temper_[self_] - liking + rebuffed_[self_][other_] - 0.8F));
    const float mark = unit() * (to_dance + to_rebuff + to_slap);
    return mark < to_dance ? dance : mark < to_dance + to_rebuff ? rebuff : slap;
  }

  int answer_insult(float liking) {
    ++insults_[other_];
    provoke(0.3F, 0.15F);
    std::array<int, 2> friends{};
    std::size_t count = 0;
    for (int a = 0; a < 4; ++a) {
      if (a != self_ && a != other_ && affection_[a][self_] > 0.5F) friends[count++] = a;
    }
    if (const int defender = friends[count == 2 ? random_() % 2 : 0]; count > 0 && temper_[defender] > 0) {
      self_ = defender;
      return punch;
    }
    return best({slap, temper_[self_]}, {punch, 0.7F * anger_[self_] - 0.3F * liking},
                {apologize, temper_[other_] * strength_[other_]});
  }

  int answer(int verb) {
    float& liking = affection_[self_][other_];
    switch (verb) {
      case flirt: return answer_flirt(liking);
      case insult: return answer_insult(liking);
      case rebuff:
        rebuffed_[other_][self_] = 1;
        provoke(0.2F, 0);
        return best({flirt, flirts_[self_][other_] < 3 ? liking + 0.2F : -9},
                    {insult, std::sqrt((anger_[self_] + 1) * (temper_[self_] + 1)) - 1},
                    {sulk, -temper_[self_]});
      case slap:
        provoke(0.4F, 0.2F);
        return best({insult, insults_[self_] < 2 ? anger_[self_] - 0.2F : -9}, {apologize, liking},
                    {sulk, -strength_[self_]});
      case punch:
        provoke(0.5F, 0.3F);
        return 0.5F * (anger_[self_] + temper_[self_]) >=
                       bounded_sum(strength_[other_], -strength_[self_]) - 0.3F
                   ? punch
                   : flee;
      case apologize:
        liking = 0.7F * liking + 0.3F;
        return unit() * (1 + liking + std::max(0.0F, anger_[self_])) < 1 + liking ? share_a_drink : sulk;
      case sulk: return tension_ > 0.1F ? thrown_out : over;
      default: return over;
    }
  }

  std::mt19937& random_;
  float tension_ = 0;
  std::array<float, 4> temper_{}, strength_{}, anger_{};
  std::array<std::array<float, 4>, 4> affection_{}, rebuffed_{};
  std::array<std::array<int, 4>, 4> flirts_{};
  std::array<int, 4> insults_{};
  int self_ = 0, other_ = 0;
};

}  // namespace

[[gnu::flatten]] std::vector<std::uint64_t> tavern_hand_written(std::mt19937& generator,
                                                                std::uint64_t threads) {
  std::vector<std::uint64_t> events(Tavern::over);
  for (std::uint64_t thread = 0; thread < threads; ++thread) {
    Tavern tavern(generator);
    for (int step = 0, verb = Tavern::flirt; step < 1000 && verb != Tavern::over; ++step) {
      ++events[verb];
      verb = tavern.step(verb);
    }
  }
  return events;
}

}  // namespace oddsmith::bench
