// How the firmware keeps a board in SRAM. Rows are one and two cold cells apart by turns, which shears the
// hexagons so that every cell finds its neighbours at the same six offsets, with no table and no edge test:
//
//   -pitch   -pitch + 1
//        -1     (cell)     +1
//           pitch - 1   pitch
#pragma once

#include <stdint.h>

namespace oddsmith {
namespace firmware {

struct Layout {
  uint16_t width;
  uint16_t height;

  constexpr uint16_t pitch() const { return width + 2; }
  constexpr uint32_t offset(uint16_t x, uint16_t y) const { return (y + 1UL) * pitch() - y / 2 + x; }
  constexpr uint32_t bytes() const { return offset(width, height - 1) + pitch(); }
};

}  // namespace firmware
}  // namespace oddsmith
