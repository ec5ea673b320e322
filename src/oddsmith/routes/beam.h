// Picks the states to go on from, when there are too many: those nearest to each target, and those that
// show the most that has seldom been seen.
#pragma once

#include "oddsmith/routes/terrain.h"
#include "oddsmith/threads/state_set.h"

namespace oddsmith::routes {

class Beam {
 public:
  // `widest` only sizes its memory of what it has seen.
  Beam(Space& space, std::size_t widest, std::uint64_t seed);

  // The numbers of at most `width` of the states, the most promising first.
  std::vector<std::uint32_t> pick(const threads::StateSet& states, std::size_t width,
                                  std::span<const std::size_t> targets);

 private:
  void survey(const threads::StateSet& states, std::span<const std::size_t> targets);
  void add_traits();
  std::span<const std::uint32_t> traits_of(std::uint32_t state) const;
  double novelty(std::uint32_t state);
  void take(std::uint32_t state);
  void take_nearest(std::size_t width);
  void take_newest(std::size_t width);

  Space& space_;
  std::uint64_t seed_;
  std::vector<std::uint16_t> seen_;  // by trait: how many states that had it were taken

  Space::Features features_;
  std::vector<std::uint32_t> traits_;
  std::vector<std::size_t> ends_;               // of each state's traits
  std::vector<std::vector<double>> distances_;  // by target and state
  std::vector<bool> is_taken_;
  std::vector<std::uint32_t> taken_;
};

}  // namespace oddsmith::routes
