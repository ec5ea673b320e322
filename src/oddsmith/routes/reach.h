// Finds a route to each target, or a proof that it has none.
#pragma once

#include "oddsmith/routes/route.h"
#include "oddsmith/routes/target.h"
#include "oddsmith/threads/playable.h"

namespace oddsmith::routes {

inline constexpr std::uint64_t max_effort = 10'000;

struct Quest {
  std::vector<std::string> names = {};  // of verbs, options, knots or FILE:LINE; without any, the endings
  bool has_every_place = false;
  std::uint64_t effort = 1;
  std::uint64_t seed = 1;
  std::uint64_t work = 500'000'000;  // for each unit of effort, as a Space counts it
};

// One event of a route.
struct Stride {
  threads::Event event;
  std::string choice = {};                   // in a script, as the reader saw it
  std::optional<threads::Offer> offer = {};  // in a world, the option that answers the event
  std::size_t role = 0;
  bool is_by_chance = false;
};

struct Finding {
  enum class Status { reached, impossible, unknown };
  // What kept it unknown, besides the work that was allowed.
  enum class Obstacle { none, max_events, only_longer, guesses, max_steps, memory };

  Target target;
  Status status = Status::unknown;
  Route route = {};
  bool is_shortest = false;
  std::vector<Stride> strides = {};
  std::vector<Luck> luck = {};
  Proof proof = {};
  Obstacle obstacle = Obstacle::none;
};

struct Findings {
  std::vector<Finding> targets;
};

// Throws Error for a name that the story does not have. If cancelled, it has what was found so far.
Findings reach(const threads::Playable& story, const Quest& quest, const parallel::Control& control = {});

// Throws Error if the route is not one of this story, with this start.
Walk replay(const threads::Playable& story, const Route& route);

}  // namespace oddsmith::routes
