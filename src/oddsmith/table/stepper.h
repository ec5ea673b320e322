// One board of any size, stepped with SIMD on any number of cores.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "oddsmith/parallel/driver.h"
#include "oddsmith/table/board.h"
#include "oddsmith/table/kernels.h"

namespace oddsmith::table {

class Stepper {
 public:
  // `jobs` 0 is all cores.
  Stepper(Size size, Rule rule, unsigned jobs);

  void load(const Board& board);
  Board board() const;

  // Steps `generations` times, or until a step changes nothing. Returns how many steps changed the board.
  std::uint64_t advance(std::uint64_t generations);

 private:
  using Scratch = std::array<Rows, 2>;

  std::uint64_t advance_whole(std::uint64_t generations);
  std::uint64_t advance_bands(std::uint64_t generations);
  std::uint64_t advance_band(parallel::Range band, std::uint64_t generations, Scratch& scratch);

  Size size_;
  Rule rule_;
  unsigned jobs_;
  std::size_t band_rows_;
  std::size_t pass_generations_;
  Rows current_;
  Rows next_;
  std::vector<Scratch> scratch_;  // one for each job; none if the board is a single band
};

}  // namespace oddsmith::table
