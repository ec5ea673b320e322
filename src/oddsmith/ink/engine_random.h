// Chance as ink's C# engine draws it: from a new .NET System.Random for each draw.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace oddsmith::ink {

// Knuth's subtractive generator (The Art of Computer Programming, 3.2.2), seeded as .NET seeds it.
class DotnetRandom {
 public:
  explicit DotnetRandom(std::int32_t seed);

  // From 0 to 2^31 - 2.
  std::int32_t next();

 private:
  static constexpr int size = 55;

  std::array<std::int32_t, size> state_ = {};
  int position_ = 0;
};

// An unseeded story takes one of this many seeds from the clock.
inline constexpr std::uint32_t shipped_seeds = 100;

struct Seeding {
  std::int32_t is_set = 0;  // until it is, draws are independent
  std::int32_t seed = 0;
  std::int32_t previous = 0;

  bool operator==(const Seeding&) const = default;
};

// Seeding a generator takes hundreds of steps and stories reuse few seeds, so it remembers its answers.
class EngineRandom {
 public:
  // For RANDOM and LIST_RANDOM.
  std::uint32_t below(std::uint32_t count, Seeding& seeding);
  // The element for a shuffle's visit, counted from 0. `path_sum` adds up the characters of its path.
  std::int32_t shuffled(std::int32_t count, std::int32_t visit, std::int32_t path_sum,
                        const Seeding& seeding);

 private:
  struct Answer {
    std::int32_t seed = 0, count = -1, turn = 0, value = 0;
  };

  template <class Compute>
  std::int32_t remembered(Answer question, Compute compute);

  std::vector<Answer> answers_;
};

}  // namespace oddsmith::ink
