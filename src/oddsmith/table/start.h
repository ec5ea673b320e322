// Random starts, alike on the host and in the firmware (so C++14 with <stdint.h> alone, like rule.h).
// Start number n of a seed is a sweep's sample n, `table run --start n` and a table's power-up n. Reseeding
// draws on from the same stream.
#pragma once

#include <stdint.h>

namespace oddsmith {
namespace table {

constexpr uint8_t start_heat = 64;

// How many cells a start warms; each count in the range is as likely as another.
struct StartCells {
  uint32_t fewest;
  uint32_t most;
};

// Doty-Humphrey's sfc32, chosen because an 8-bit CPU can step it without multiplying.
class StartRandom {
 public:
  StartRandom(uint64_t seed, uint64_t start)
      : a_(static_cast<uint32_t>(start)),
        b_(static_cast<uint32_t>(seed)),
        c_(static_cast<uint32_t>(seed >> 32)),
        counter_(static_cast<uint32_t>(start >> 32) + 1) {
    for (uint8_t round = 0; round < 15; ++round) next();
  }

  uint32_t next() {
    const uint32_t word = a_ + b_ + counter_++;
    a_ = b_ ^ (b_ >> 9);
    b_ = c_ + (c_ << 3);
    c_ = ((c_ << 21) | (c_ >> 11)) + word;
    return word;
  }

  // Never draws twice, so that reseeding takes a bounded time. The bias is under bound / 2^32.
  uint32_t below(uint32_t bound) { return static_cast<uint64_t>(next()) * bound >> 32; }

 private:
  uint32_t a_;
  uint32_t b_;
  uint32_t c_;
  uint32_t counter_;
};

// Warms distinct cells of a cold board, by Floyd's sampling. cell_at(index) returns a reference to a heat.
template <class CellAt>
void scatter_start(StartRandom& random, StartCells range, uint32_t cells, CellAt cell_at) {
  const uint32_t count = range.fewest + random.below(range.most - range.fewest + 1);
  for (uint32_t last = cells - count; last < cells; ++last) {
    uint8_t& drawn = cell_at(random.below(last + 1));
    (drawn == 0 ? drawn : cell_at(last)) = start_heat;
  }
}

}  // namespace table
}  // namespace oddsmith
