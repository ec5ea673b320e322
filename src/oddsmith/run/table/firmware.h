// The firmware's settings. Building, simulating and flashing take other programs, so a front end has avr/ do
// those.
#pragma once

#include "oddsmith/run/host.h"
#include "oddsmith/run/table/board_request.h"
#include "oddsmith/table/firmware_settings.h"

namespace oddsmith::run {

struct FirmwareRequest : BoardRequest {
  table::FirmwareSettings settings;  // but for the board, the wiring and the frame rate
  std::string wiring = "zigzag";
  std::optional<std::uint8_t> frames_a_second;
  std::string last_given;  // the name of a setting; empty if none was given

  Options options();
};

table::FirmwareSettings perform(const FirmwareRequest& request, const Host& host);

}  // namespace oddsmith::run
