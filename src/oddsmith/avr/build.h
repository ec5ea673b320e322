// Compiles the firmware with avr-g++, and keeps it in a folder.
#pragma once

#include <string>

#include "oddsmith/table/firmware_result.h"

namespace oddsmith::avr {

struct Firmware {
  table::FirmwareBuild build;
  std::string elf;
  std::string hex;
};

// Throws Error for settings that cannot work, and says what to install if a tool is missing.
Firmware build_firmware(const table::FirmwareSettings& settings);

// Throws Error unless the folder is new, empty or an earlier build's.
void check_firmware_folder(const std::string& folder);
// The folder holds table.elf, table.hex and settings.h.
void save_firmware(const Firmware& firmware, const std::string& folder);
Firmware load_firmware(const std::string& folder);

}  // namespace oddsmith::avr
