#include <algorithm>
#include <cmath>

#include "bench/story/peers.h"

namespace oddsmith::bench {
namespace {

// From -1 to 1. Several times quicker than std::uniform_real_distribution.
float bipolar(std::mt19937& random) {
  return static_cast<float>(static_cast<std::int32_t>(random())) * 0x1p-31F;
}

struct Choice {
  int verb;
  float inclination;
};

int best(Choice a, Choice b, Choice c) {
  const Choice better = b.inclination > a.inclination ? b : a;
  return c.inclination > better.inclination ? c.verb : better.verb;
}

[[gnu::always_inline]] inline int noisy_best(std::mt19937& random, std::array<Choice, 3> choices) {
  for (Choice& choice : choices) choice.inclination += bipolar(random);
  return best(choices[0], choices[1], choices[2]);
}

void settle(float& a, float& b) {
  a = 0.9F * a + 0.05F;
  b = 0.9F * b + 0.05F;
}

int web_step(int verb, std::array<float, 24>& x, std::mt19937& random) {
  switch (verb) {
    case 0:
      settle(x[2], x[14]);
      return noisy_best(random,
                        {{{4, x[2] * x[8] + x[3]}, {9, x[15] * x[14] + x[20]}, {13, x[12] * x[6] + x[3]}}});
    case 1:
      settle(x[12], x[22]);
      return noisy_best(
          random, {{{15, x[12] * x[13] + x[19]}, {0, x[0] * x[22] + x[14]}, {13, x[8] * x[23] + x[7]}}});
    case 2:
      settle(x[0], x[12]);
      return noisy_best(random,
                        {{{3, x[0] * x[20] + x[17]}, {14, x[0] * x[12] + x[21]}, {5, x[6] * x[13] + x[23]}}});
    case 3:
      settle(x[14], x[11]);
      return noisy_best(random,
                        {{{0, x[14] * x[15] + x[17]}, {8, x[7] * x[11] + x[21]}, {3, x[7] * x[14] + x[9]}}});
    case 4:
      settle(x[17], x[20]);
      return noisy_best(random,
                        {{{0, x[17] * x[20] + x[3]}, {6, x[5] * x[20] + x[23]}, {13, x[9] * x[3] + x[23]}}});
    case 5:
      settle(x[22], x[21]);
      return noisy_best(
          random, {{{10, x[22] * x[16] + x[13]}, {14, x[16] * x[21] + x[6]}, {11, x[9] * x[18] + x[15]}}});
    case 6:
      settle(x[1], x[12]);
      return noisy_best(
          random, {{{12, x[1] * x[15] + x[7]}, {9, x[23] * x[12] + x[13]}, {13, x[21] * x[5] + x[11]}}});
    case 7:
      settle(x[21], x[16]);
      return noisy_best(
          random, {{{11, x[21] * x[16] + x[3]}, {1, x[5] * x[16] + x[12]}, {7, x[11] * x[15] + x[23]}}});
    case 8:
      settle(x[9], x[12]);
      return noisy_best(random,
                        {{{0, x[9] * x[22] + x[19]}, {7, x[18] * x[12] + x[20]}, {15, x[5] * x[16] + x[7]}}});
    case 9:
      settle(x[17], x[11]);
      return noisy_best(
          random, {{{0, x[17] * x[7] + x[12]}, {12, x[16] * x[11] + x[18]}, {3, x[11] * x[14] + x[8]}}});
    case 10:
      settle(x[23], x[17]);
      return noisy_best(random,
                        {{{0, x[23] * x[16] + x[4]}, {6, x[16] * x[17] + x[6]}, {12, x[13] * x[1] + x[15]}}});
    case 11:
      settle(x[6], x[11]);
      return noisy_best(
          random, {{{11, x[6] * x[16] + x[13]}, {9, x[15] * x[11] + x[13]}, {8, x[11] * x[0] + x[17]}}});
    case 12:
      settle(x[0], x[17]);
      return noisy_best(random,
                        {{{10, x[0] * x[7] + x[20]}, {7, x[5] * x[17] + x[18]}, {9, x[5] * x[2] + x[17]}}});
    case 13:
      settle(x[21], x[0]);
      return noisy_best(random,
                        {{{8, x[21] * x[2] + x[0]}, {0, x[14] * x[0] + x[8]}, {13, x[7] * x[8] + x[3]}}});
    case 14:
      settle(x[2], x[5]);
      return noisy_best(random,
                        {{{5, x[2] * x[5] + x[8]}, {15, x[16] * x[5] + x[21]}, {4, x[8] * x[20] + x[22]}}});
    default:
      settle(x[10], x[9]);
      return noisy_best(random,
                        {{{9, x[10] * x[15] + x[3]}, {7, x[0] * x[9] + x[12]}, {11, x[10] * x[13] + x[6]}}});
  }
}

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

[[gnu::flatten]] SixCounts six_compiled_in(std::mt19937& generator, std::uint64_t samples) {
  SixCounts counts{};
  for (std::uint64_t i = 0; i < samples; ++i) {
    std::array<float, 6> x{};
    for (float& value : x) value = bipolar(generator);
    const float fight = 0.7F * x[0] - 0.3F * x[1], flee = x[2] * x[3], parley = 0.5F * x[4] + 0.5F * x[5];
    const bool parleys = parley > std::max(fight, flee);
    counts[1] += flee > fight && !parleys ? 1 : 0;
    counts[2] += parleys ? 1 : 0;
  }
  counts[0] = samples - counts[1] - counts[2];
  return counts;
}

[[gnu::flatten]] std::vector<std::uint64_t> web_hand_written(std::mt19937& generator, std::uint64_t threads) {
  std::vector<std::uint64_t> events(17);
  for (std::uint64_t thread = 0; thread < threads; ++thread) {
    std::array<float, 24> x{};
    for (float& value : x) value = bipolar(generator);
    for (int step = 0, verb = 0; step < 32; ++step) {
      ++events[verb];
      verb = web_step(verb, x, generator);
    }
    ++events.back();
  }
  return events;
}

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
