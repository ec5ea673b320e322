// Writes a firmware to an Arduino through its bootloader, with avrdude.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "oddsmith/avr/build.h"

namespace oddsmith::avr {

struct BoardPreset {
  std::string_view name;
  std::uint32_t baud;
};

// As in the Arduino IDE's boards.txt.
inline constexpr std::array<BoardPreset, 3> board_presets = {
    {{"uno", 115'200}, {"nano", 115'200}, {"nano-old", 57'600}}};

// avrdude reads the firmware back to verify it. Any failure throws, with advice.
void flash_firmware(const Firmware& firmware, const std::string& port, const BoardPreset& board);

}  // namespace oddsmith::avr
