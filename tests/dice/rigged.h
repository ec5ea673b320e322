// Logs from dice that are rigged the way a game would do it, throw by throw. Tests and benchmarks share them.
#pragma once

#include <algorithm>
#include <array>
#include <functional>
#include <numeric>
#include <random>
#include <string>
#include <vector>

#include "oddsmith/dice/log.h"
#include "oddsmith/dice/mechanism.h"
#include "oddsmith/random/uniform.h"

namespace oddsmith::dice::rigged {

// Not the generator that the audit simulates with.
using Random = std::mt19937_64;
using Pair = std::array<int, 2>;  // faces from 1 to 6
using Thrower = std::function<Pair(Random&, std::size_t index)>;

inline int die(Random& random) { return static_cast<int>(uniform_between(random, 1, 6)); }
inline bool happens(Random& random, double chance) { return unit_double(random) < chance; }

inline Pair fair(Random& random, std::size_t /*index*/ = 0) { return {die(random), die(random)}; }

inline Pair higher_first(Random& random, std::size_t /*index*/) {
  const auto [a, b] = fair(random);
  return {std::max(a, b), std::min(a, b)};
}

inline Thrower rerolling(int sum, double chance) {
  return [=](Random& random, std::size_t) {
    Pair pair = fair(random);
    while (pair[0] + pair[1] == sum && happens(random, chance)) pair = fair(random);
    return pair;
  };
}

inline Thrower loaded(int face, double chance) {
  return [=](Random& random, std::size_t) {
    const auto roll = [&] { return happens(random, (6 * chance - 1) / 5) ? face : die(random); };
    return Pair{roll(), roll()};
  };
}

inline Thrower bumping(int sum, double chance) {
  return [=](Random& random, std::size_t) {
    Pair pair = fair(random);
    if (pair[0] + pair[1] == sum && happens(random, chance)) ++pair[pair[0] < 6 ? 0 : 1];
    return pair;
  };
}

inline Thrower forcing_ones(double chance) {
  return [=](Random& random, std::size_t) { return happens(random, chance) ? Pair{1, 1} : fair(random); };
}

inline Thrower rerolling_doubles(double chance) {
  return [=](Random& random, std::size_t) {
    Pair pair = fair(random);
    while (pair[0] == pair[1] && happens(random, chance)) pair = fair(random);
    return pair;
  };
}

inline Thrower forcing_doubles(double chance) {
  return [=](Random& random, std::size_t) {
    const Pair pair = fair(random);
    return happens(random, chance) ? Pair{pair[0], pair[0]} : pair;
  };
}

// A deck of the 36 throws, shuffled again when `unused` cards are left.
inline Thrower deck(std::size_t unused) {
  return [unused, cards = std::vector<int>()](Random& random, std::size_t index) mutable {
    if (index == 0 || cards.size() == unused) {
      cards.resize(36);
      std::iota(cards.begin(), cards.end(), 0);
    }
    std::swap(cards[uniform_below(random, cards.size())], cards.back());
    const int card = cards.back();
    cards.pop_back();
    return Pair{card / 6 + 1, card % 6 + 1};
  };
}

inline Thrower changing(const Thrower& before, std::size_t place, const Thrower& after) {
  return [=](Random& random, std::size_t index) { return (index < place ? before : after)(random, index); };
}

// Only its first die is meant to be written.
inline Thrower loaded_d20(double chance) {
  return [=](Random& random, std::size_t) {
    return Pair{happens(random, chance) ? 20 : static_cast<int>(uniform_between(random, 1, 19)), 1};
  };
}

enum class Written { both_dice, sums, first_die, d20 };

inline Log log_of(const Thrower& thrower, std::size_t throws, std::uint64_t seed,
                  Written written = Written::both_dice) {
  Random random(seed);
  const bool is_one_die = written == Written::first_die || written == Written::d20;
  Log log{plain_dice(is_one_die ? 1 : 2, written == Written::d20 ? 20 : 6),
          written == Written::both_dice,
          {},
          {},
          {}};
  for (std::size_t i = 0; i < throws; ++i) {
    const auto [a, b] = thrower(random, i);
    log.throws.totals.push_back(static_cast<std::uint16_t>(is_one_die ? a - 1 : a + b - 2));
    if (log.has_faces)
      log.throws.faces.insert(log.throws.faces.end(),
                              {static_cast<std::uint8_t>(a - 1), static_cast<std::uint8_t>(b - 1)});
  }
  return log;
}

struct Planted {
  std::string name;
  Thrower thrower;
  Mechanism::Kind kind;
};

// For 5,000 throws, each strong enough to move the rate of one face or sum by a third.
inline std::vector<Planted> planted() {
  using enum Mechanism::Kind;
  return {{"loaded_six", loaded(6, 2.0 / 9), loaded_faces},
          {"rerolled_seven", rerolling(7, 0.375), reroll_sum},
          {"bumped_seven", bumping(7, 1.0 / 3), bump_die},
          {"forced_doubles", forcing_doubles(1.0 / 15), forced_doubles},
          {"deck", deck(0), bag},
          {"deck_cut_short", deck(5), bag},
          {"sixes_at_first", changing(loaded(6, 2.0 / 9), 1700, rigged::fair), change},
          {"sevens_stop", changing(rigged::fair, 2500, rerolling(7, 0.375)), change}};
}

}  // namespace oddsmith::dice::rigged
