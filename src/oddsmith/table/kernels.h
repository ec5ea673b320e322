// The vector kernels, on the SIMD target that is selected.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "oddsmith/table/rule.h"

namespace oddsmith::table {

inline constexpr std::size_t max_lanes = 64;

// Rows of `lanes` interleaved boards: a cell is `lanes` bytes, one from each board. Every row starts on a
// vector, and cold bytes surround the rows, so no kernel tests for an edge. Rows are an odd number of cache
// lines apart, which spreads a column over the cache.
class Rows {
 public:
  Rows(std::size_t width, std::size_t height, std::size_t lanes = 1)
      : row_bytes_(width * lanes),
        lanes_(lanes),
        stride_(((row_bytes_ + lanes + max_lanes - 1) / max_lanes | 1) * max_lanes),
        blocks_((height + 2) * stride_ / max_lanes + 2) {}

  // Rows -1 and `height` are the cold ones.
  std::uint8_t* row(std::ptrdiff_t y) { return reinterpret_cast<std::uint8_t*>(blocks_.data()) + offset(y); }
  const std::uint8_t* row(std::ptrdiff_t y) const {
    return reinterpret_cast<const std::uint8_t*>(blocks_.data()) + offset(y);
  }
  std::size_t row_bytes() const { return row_bytes_; }
  std::size_t lanes() const { return lanes_; }
  std::size_t stride() const { return stride_; }

 private:
  struct alignas(max_lanes) Block {
    std::uint8_t bytes[max_lanes];
  };

  std::size_t offset(std::ptrdiff_t y) const { return max_lanes + (y + 1) * stride_; }

  std::size_t row_bytes_;
  std::size_t lanes_;
  std::size_t stride_;
  std::vector<Block> blocks_;
};

// The bytes in a vector: how many boards step at once, one a lane.
std::size_t vector_lanes();

// Writes the next generation of `count` rows, from `before` on, to `after`. Both point at the start of a row
// laid out like those of `shape`. `first_is_odd` tells the first row's parity on its board.
void step_rows(Rule rule, const Rows& shape, const std::uint8_t* before, std::uint8_t* after,
               std::size_t count, bool first_is_odd);

// Of the lanes whose bits are set in `candidates`, those that hold the same board in both. The rows must
// have vector_lanes() lanes. It stops at the first differences, so living boards cost little.
std::uint64_t equal_lanes(const Rows& first, const Rows& second, std::size_t height,
                          std::uint64_t candidates);

// Copies the boards of the lanes whose bits are set.
void copy_lanes(const Rows& from, Rows& to, std::size_t height, std::uint64_t lanes);

}  // namespace oddsmith::table
