// Whether settings suit an ATmega328P: its pins, its SRAM and the time between two frames.
#pragma once

#include <cstdint>

#include "oddsmith/table/firmware_settings.h"

namespace oddsmith::avr {

inline constexpr std::uint32_t cycles_a_tick = 64;  // of the frame clock
inline constexpr std::uint32_t slowest_frame_rate = 4;
inline constexpr std::uint32_t stack_reserve = 128;

struct PortPin {
  char port;
  std::uint8_t bit;
};

PortPin port_pin(std::uint8_t arduino_pin);

// The most frames a second that stay even, a reseed included.
std::uint8_t fastest_frame_rate(const table::FirmwareSettings& settings);

// Throws Error for any setting that cannot work.
void check_settings(const table::FirmwareSettings& settings);

}  // namespace oddsmith::avr
