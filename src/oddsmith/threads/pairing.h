// Two versions of a story played from the same draws: each thread of one against that thread of the other.
#pragma once

#include "oddsmith/stats/paired.h"
#include "oddsmith/threads/playable.h"

namespace oddsmith::threads {

using Side = std::size_t;
inline constexpr Side old_side = 0, new_side = 1;
inline constexpr std::array both_sides = {old_side, new_side};
constexpr Side other_than(Side side) { return 1 - side; }

template <class Each>
using Both = std::array<Each, 2>;

// The threads that have some outcome on one side only.
struct Movers {
  Sighting sighting;
  std::size_t instead = 0;  // the example's outcome on the other side

  void merge(const Movers& other);
};

// Outcomes match by kind and name.
struct PairedOutcome {
  Outcome::Kind kind = Outcome::Kind::ending;
  std::string name;
  Both<std::uint64_t> counts = {};
  Both<Movers> only = {};
};

struct PairedMeasure {
  stats::PairedValues values;
  Sighting changed;

  void merge(const PairedMeasure& other);
};

struct Pairing {
  Both<ThreadTally> tallies;
  std::vector<PairedOutcome> outcomes = {};  // all that either outline has
  std::vector<PairedMeasure> measures = {};

  std::uint64_t threads() const { return tallies[old_side].threads; }
  // The threads whose outcome changed.
  Sighting changed() const;
  stats::Estimate change(const PairedOutcome& outcome) const;
  // Adds other threads of the same two stories.
  void merge(Pairing other);
};

// The stories have equally many measures. If cancelled, it holds the first threads, the same of both.
Pairing play_pairs(Both<const Playable*> stories, std::uint64_t seed, parallel::Range threads,
                   const parallel::Control& control);

}  // namespace oddsmith::threads
