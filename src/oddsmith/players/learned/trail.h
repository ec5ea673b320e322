// How a thread of practice is to be played, and then how it went.
#pragma once

#include "oddsmith/players/learned/encoding.h"
#include "oddsmith/random/splitmix64.h"

namespace oddsmith::players::learned {

// The worths that a network gave to the prospects of a sight.
struct Opinion {
  float best = 0, taken = 0;
};

struct Step {
  std::uint64_t key = 0;  // of the sight
  std::uint32_t place = 0, point = 0;
  std::uint32_t inputs_end = 0;
  Opinion player = {}, leader = {};
  float novelty = 0;
};

struct Trail {
  static constexpr std::size_t mark_count = 1024;

  // Who makes its first choices. The scout makes for what is new. The survivor only tries to last, as many
  // games are won by that.
  enum class Leader { player, book, scout, survivor };

  Leader leader = Leader::player;
  std::size_t led_steps = 0;   // then the player takes over
  std::size_t most_steps = 0;  // then it is cut, and the rest is played at random
  bool is_patient = false;     // it is given the time to show that it would never end
  float straying = 0;          // the chance of a random pick at each choice
  SplitMix64 random{0};

  std::vector<Step> steps;
  std::vector<Input> inputs;
  std::vector<std::uint8_t> visits;  // by a hash of where it has been
  bool is_cut = false;

  bool is_scouted() const { return leader == Leader::scout || leader == Leader::survivor; }
  std::span<const Input> inputs_of(std::size_t step) const {
    const std::uint32_t first = step == 0 ? 0 : steps[step - 1].inputs_end;
    return std::span(inputs).subspan(first, steps[step].inputs_end - first);
  }
};

inline float share_from(SplitMix64& random) { return static_cast<float>(random() >> 40) * 0x1p-24F; }

}  // namespace oddsmith::players::learned
