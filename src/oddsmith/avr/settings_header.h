// settings.h, which hands the settings to the firmware's sources and records them beside the built files.
#pragma once

#include <string>

#include "oddsmith/table/firmware_settings.h"

namespace oddsmith::avr {

std::string settings_header(const table::FirmwareSettings& settings);

// Throws Error if the text is not such a header.
table::FirmwareSettings parse_settings_header(const std::string& text);

}  // namespace oddsmith::avr
