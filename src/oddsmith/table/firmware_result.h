// What building and simulating the firmware find out.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "oddsmith/table/firmware_settings.h"

namespace oddsmith::table {

struct FirmwareBuild {
  FirmwareSettings settings;
  std::uint32_t flash_bytes = 0;
  std::uint32_t static_bytes = 0;  // SRAM without the stack
};

struct Simulation {
  std::uint64_t generations = 0;  // after the start
  std::uint64_t frames = 0;
  std::uint64_t reseeds = 0;
  std::uint64_t resets = 0;

  // Each is the worst that was seen.
  std::uint32_t rule_cycles = 0;
  std::uint32_t colour_cycles = 0;
  std::uint32_t reseed_cycles = 0;
  std::uint32_t stack_bytes = 0;
  std::uint32_t peak_milliamps = 0;

  // From the start of one frame to the start of the next; 0 if there was only one.
  std::uint32_t shortest_frame_cycles = 0;
  std::uint32_t longest_frame_cycles = 0;

  bool cells_match = true;
  std::optional<bool> frames_match;  // empty for the baseline, whose fade rounds in another way
  bool timing_ok = true;
  std::string first_fault;  // empty if all is well
};

}  // namespace oddsmith::table
