// The firmware writes what it is doing to GPIOR0, a spare register, at two cycles a time. The simulator
// counts cycles between the writes, so the program that it measures is the very one that is flashed.
#pragma once

#include <stdint.h>

namespace oddsmith {
namespace firmware {

enum class Stage : uint8_t {
  other,
  boot,
  rule,
  colour,
  reseed,
  generation,  // a new board is ready, at the address in GPIOR2:GPIOR1
};

}  // namespace firmware
}  // namespace oddsmith
