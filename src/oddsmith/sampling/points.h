// Points in the unit square [0, 1) × [0, 1), one at a time: plain, jittered cells and R2. Each draw is O(1).
//
//   auto stars = *JitteredPoints::make(8, 8);  // 256 draws put 4 points in each of the 64 cells
//   const Point star = stars.draw(random);
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "oddsmith/random/strict.h"
#include "oddsmith/random/uniform.h"
#include "oddsmith/sampling/bag.h"
#include "oddsmith/sampling/save.h"

namespace oddsmith::sampling {

struct Point {
  double x = 0;
  double y = 0;
};

// Independent points, with the clumps and holes of true chance.
struct PlainPoints : Stateless {
  template <class Generator>
  static Point draw(Generator& generator) {
    const double x = unit_double(generator);
    return {x, unit_double(generator)};
  }
};

// A random point in a cell that comes from a shuffle bag, so no cell is ever two points ahead of another.
class JitteredPoints {
 public:
  using State = Bag::State;

  static constexpr std::uint64_t max_side = 4096;

  static Result<JitteredPoints> make(std::uint64_t columns, std::uint64_t rows) {
    for (const std::uint64_t side : {columns, rows}) {
      if (side >= 1 && side <= max_side) continue;
      return bad_value("grid side", static_cast<double>(side), "is not from 1 to 4,096");
    }
    return JitteredPoints(static_cast<std::size_t>(columns), static_cast<std::size_t>(rows));
  }

  template <class Generator>
  Point draw(Generator& generator) {
    const std::size_t cell = cells_.draw(generator);
    const double x = within(cell % columns_, columns_, uniform_word32(generator));
    return {x, within(cell / columns_, rows_, uniform_word32(generator))};
  }

  State state() const { return cells_.state(); }
  [[nodiscard]] bool set_state(const State& state) { return cells_.set_state(state); }

 private:
  JitteredPoints(std::size_t columns, std::size_t rows)
      : cells_(*Bag::make(std::vector<std::uint8_t>(columns * rows, 1))), columns_(columns), rows_(rows) {}

  // Half a step from the cell's edges, so that rounding cannot cross them.
  static double within(std::size_t cell, std::size_t cells, std::uint32_t word) {
    return ((Strict(static_cast<double>(cell)) + (Strict(word) + 0.5) * 0x1p-32) / static_cast<double>(cells))
        .value();
  }

  Bag cells_;
  std::size_t columns_;
  std::size_t rows_;
};

// Roberts's R2 sequence (2018): each point is the last plus (1/g, 1/g²) modulo 1, where g³ = g + 1. Any run
// of it is evenly spread. It counts in 64-bit fractions, so the trillionth point is as precise as the first.
class R2Points {
 public:
  using State = std::array<std::uint64_t, 2>;  // the last point

  // The usual sequence, which steps off from the centre.
  R2Points() = default;

  // The same sequence from a random point.
  template <class Generator>
  static R2Points shifted(Generator& generator) {
    R2Points points;
    for (std::uint64_t& coordinate : points.last_) coordinate = uniform_word64(generator);
    return points;
  }

  Point next() {
    skip(1);
    return {static_cast<double>(last_[0] >> 11) * 0x1p-53, static_cast<double>(last_[1] >> 11) * 0x1p-53};
  }

  void skip(std::uint64_t points) {
    last_[0] += points * 0xC13FA9A902A6328F;
    last_[1] += points * 0x91E10DA5C79E7B1D;
  }

  State state() const { return last_; }
  [[nodiscard]] bool set_state(const State& state) {
    last_ = state;
    return true;
  }

 private:
  State last_ = {std::uint64_t{1} << 63, std::uint64_t{1} << 63};
};

}  // namespace oddsmith::sampling
