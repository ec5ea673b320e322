// What can happen in only one of two versions of a story, and how sure that is.
#pragma once

#include "oddsmith/threads/evidence.h"
#include "oddsmith/threads/pairing.h"

namespace oddsmith::threads {

// If both sides have something equally often, so many sightings all fall on one side once in a million.
inline constexpr std::uint64_t enough_witnesses = 20;

struct Shift {
  // Why the other side is taken to lack it.
  enum class Basis {
    file,    // it is not in that file
    proof,   // nothing leads to it, or the exact odds rule it out
    sample,  // it has enough witnesses on this side, and none on that
    unsure,  // it has too few, so that side may just have missed it
  };

  Side side = new_side;  // which has it
  Feature feature;
  Basis basis = Basis::unsure;
  std::optional<DeadEnd> dead_end = {};  // these two explain a harm that a thread met
  std::optional<Loop> loop = {};
  bool is_avoided = false;  // an ending that is still there, which a player with another aim now passes by

  // A new threadkiller, loop or fault, or a lost ending.
  bool is_harm() const;
  bool fails() const { return is_harm() && basis != Basis::unsure; }
};

struct Shifts {
  std::vector<Shift> all = {};              // by kind, and then commonest first
  Both<std::vector<Feature>> only_in = {};  // the endings, verbs and options that only this file has
  std::uint64_t threads = 0;  // of each side: the paired ones, and any more that doubts called for
  Both<bool> is_solved = {};
};

// `solutions` are the stories' exact odds, where they could be had. While a harm is in doubt, it plays more
// threads. If cancelled, it goes by what it has.
Shifts find_shifts(Both<const Playable*> stories, std::uint64_t seed, const Pairing& pairing,
                   Both<std::optional<Solution>> solutions, const parallel::Control& control);

}  // namespace oddsmith::threads
