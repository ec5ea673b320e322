// How a network is shown a state. A sense has a row of weights for each of its values, or for knots between
// which it is shared, and one more that grows with it. At its usual value it has none, so flags are cheap.
#pragma once

#include <unordered_map>

#include "oddsmith/players/learned/pilot.h"

namespace oddsmith::players::learned {

struct Input {
  std::uint32_t row = 0;
  float weight = 1;
};

class Encoding {
 public:
  // What one worker needs to work in.
  struct Room {
    std::vector<std::uint32_t> senses;
    std::vector<Input> inputs;
  };

  Encoding(std::span<const threads::Sense> senses, const Pilot& pilot);

  std::size_t row_count() const { return row_count_; }
  // The rows that grow with a sense come first.
  std::size_t slope_count() const { return slope_count_; }

  // Its values with its point's shifts, so that what is learned at one point serves at others.
  std::span<const float> foreseen(const threads::Prospect& prospect, std::vector<float>& room) const;
  // Both are valid until the room is next used.
  std::span<const Input> inputs(std::span<const float> values, Room& room) const;
  // What must be added to the inputs of `from` to give those of `to`.
  std::span<const Input> changes(std::span<const float> from, std::span<const float> to, Room& room) const;

 private:
  struct Scale {
    float per_knot = 1, per_spread = 0;
    float lowest = 0, highest = 0, even = 0;  // knots
    std::uint32_t usual_row = 0, slope_row = 0;
  };

  std::span<const std::uint32_t> differences(std::span<const float> a, std::span<const float> b,
                                             Room& room) const;
  Input* write_inputs(std::size_t sense, float value, float sign, Input* out) const;

  std::vector<float> usual_;
  std::vector<Scale> scales_;
  std::unordered_map<std::uint32_t, std::vector<Shift>> shifts_;
  std::uint32_t slope_count_ = 0, row_count_ = 0;
};

}  // namespace oddsmith::players::learned
