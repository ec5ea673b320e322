#include "oddsmith/ink/engine_random.h"

#include <limits>
#include <numeric>
#include <utility>

#include "oddsmith/ink/value.h"

namespace oddsmith::ink {
namespace {

constexpr std::int32_t modulus = std::numeric_limits<std::int32_t>::max();

// A seed above the golden one makes this overflow, and the stream depends on that.
std::int32_t difference(std::int32_t a, std::int32_t b) {
  const std::int32_t plain = wrapped(std::int64_t{a} - b);
  return plain < 0 ? plain + modulus : plain;
}

}  // namespace

DotnetRandom::DotnetRandom(std::int32_t seed) {
  constexpr std::int32_t golden = 161'803'398;
  constexpr int spread = 21, lag = 31, warm_up_rounds = 4;
  std::int32_t last = golden - (seed < -modulus ? modulus : std::abs(seed)), current = 1;
  state_[size - 1] = last;
  for (int i = 1; i < size; ++i) {
    state_[spread * i % size - 1] = current;
    last = std::exchange(current, difference(last, current));
  }
  for (int round = 0; round < warm_up_rounds; ++round) {
    for (int i = 0; i < size - lag; ++i) state_[i] = difference(state_[i], state_[i + lag]);
    for (int i = size - lag; i < size; ++i) state_[i] = difference(state_[i], state_[i + lag - size]);
  }
}

std::int32_t DotnetRandom::next() {
  constexpr int lag = 21;
  std::int32_t& word = state_[position_];
  const std::int32_t other = state_[(position_ + lag) % size];
  word = wrapped(std::int64_t{word} - other) == modulus ? modulus - 1 : difference(word, other);
  position_ = (position_ + 1) % size;
  return word;
}

template <class Compute>
std::int32_t EngineRandom::remembered(Answer question, Compute compute) {
  constexpr int bits = 14;
  answers_.resize(1U << bits);
  const std::uint32_t mixed = static_cast<std::uint32_t>(question.seed) * 0x9E3779B1U +
                              static_cast<std::uint32_t>(question.count * 64LL + question.turn) * 0x85EBCA6BU;
  Answer& known = answers_[mixed >> (32 - bits)];
  if (known.seed != question.seed || known.count != question.count || known.turn != question.turn) {
    known = question;
    known.value = compute(DotnetRandom(question.seed));
  }
  return known.value;
}

std::uint32_t EngineRandom::below(std::uint32_t count, Seeding& seeding) {
  seeding.previous = remembered({wrapped(std::int64_t{seeding.seed} + seeding.previous), 0},
                                [](DotnetRandom random) { return random.next(); });
  return static_cast<std::uint32_t>(seeding.previous) % count;
}

std::int32_t EngineRandom::shuffled(std::int32_t count, std::int32_t visit, std::int32_t path_sum,
                                    const Seeding& seeding) {
  const std::int32_t turn = std::max(visit, 0) % count;
  const std::int32_t seed = wrapped(std::int64_t{path_sum} + visit / count + seeding.seed);
  return remembered({seed, count, turn}, [count, turn](DotnetRandom random) {
    std::vector<std::int32_t> left(count);
    std::iota(left.begin(), left.end(), 0);
    const auto draw = [&] {
      return left.begin() + static_cast<std::uint32_t>(random.next()) % std::ssize(left);
    };
    for (std::int32_t earlier = 0; earlier < turn; ++earlier) left.erase(draw());
    return *draw();
  });
}

}  // namespace oddsmith::ink
