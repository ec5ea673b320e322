// One run of a crowd of walkers, which step together. Each stands for some chance, its weight. Before each
// step a promising one is copied and shares its weight out, and a poor one is dropped or, by a fair draw,
// made heavier. So the weight that reaches the goal is on average just its chance, however they are judged.
#pragma once

#include <limits>
#include <tuple>

#include "oddsmith/parallel/driver.h"
#include "oddsmith/rare/forecast.h"
#include "oddsmith/rare/signs.h"

namespace oddsmith::rare {

struct Quest {
  const threads::Terrain& terrain;
  const Signs& signs;
  const threads::Expectation& goal;
  std::uint64_t seed;
};

struct Plan {
  double size = 0;                     // of the crowd, roughly
  const Forecast* forecast = nullptr;  // without one, it only explores
  double exploring = 1;                // the share that goes to unusual states, whatever the forecast says
  double guess = 0;                    // at the chance, if there is one yet
  double most_work = 0;                // past this it thins out
  double noted_share = 0;              // of the steps, for lessons; above 0 only in a trial run
};

// The furthest that a sign went one way, and the heaviest walker that was there.
struct Frontier {
  float value = -std::numeric_limits<float>::infinity();
  double weight = 0;

  void extend(const Frontier& other) {
    if (std::tie(other.value, other.weight) > std::tie(value, weight)) *this = other;
  }
};

struct Haul {
  double chance = 0;
  // Of the shares of the chance that came down from each first walker: the sum of their squares.
  double concentration = 0;
  double work = 0;
  std::uint64_t steps = 0;
  // Only of a trial run. For each sign, the frontier of its value and then that of minus its value.
  std::vector<Frontier> frontiers = {};
  Lessons lessons = {};
};

// It depends only on the quest, the plan and its number. If cancelled, it is worth nothing.
Haul run_crowd(const Quest& quest, const Plan& plan, std::uint64_t number, const parallel::Control& control);

}  // namespace oddsmith::rare
