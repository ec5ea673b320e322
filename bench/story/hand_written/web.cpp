#include "bench/story/hand_written/choice.h"
#include "bench/story/hand_written/draws.h"
#include "bench/story/peers.h"

namespace oddsmith::bench {
namespace {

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

}  // namespace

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

}  // namespace oddsmith::bench
