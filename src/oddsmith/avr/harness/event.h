// What the simulated Arduino reports, in order of time.
#pragma once

#include <stdint.h>

namespace oddsmith::avr {

enum class EventKind : uint32_t {
  pulse,        // the LED pin rose at `cycle`, and stayed high for `value` cycles
  stage,        // `value` is a firmware::Stage
  board_byte,   // the bytes of a new board come one by one, just before its Stage::generation
  stack_bytes,  // at the end: the deepest that the stack has been
  power_ups,    // at the end: the count in the EEPROM
};

struct Event {
  EventKind kind;
  uint32_t cycle;  // wraps around, which leaves differences right
  uint32_t value;
};

// The simulated knob turns after every frame, through all 256 positions.
constexpr uint8_t knob_in_frame(uint64_t frame) { return static_cast<uint8_t>(frame * 37); }

struct Hookup {
  uint32_t port;  // 'B', 'C' or 'D'
  uint32_t bit;
  uint32_t knob_pin;
  uint32_t board_bytes;
  uint32_t static_bytes;
  uint32_t power_ups;  // so far
};

}  // namespace oddsmith::avr
