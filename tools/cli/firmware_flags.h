// The firmware's settings as flags.
#pragma once

#include <string>

#include "tools/avr/build.h"
#include "tools/cli/table_flags.h"

namespace oddsmith::cli {

inline constexpr const char* default_firmware_folder = "table-firmware";

class FirmwareFlags {
 public:
  void declare(Flags& flags);
  // The same, and the folder of an earlier build as the other choice.
  void declare_with_folder(Flags& flags);

  avr::Firmware build() const;
  // The named folder's firmware; with settings, a new one; with neither, that of the default folder if there
  // is one.
  avr::Firmware load_or_build() const;

 private:
  BoardFlags board_;
  table::FirmwareSettings settings_;
  std::string wiring_ = "zigzag";
  std::string folder_;
  std::string last_given_;  // the name of a setting; empty if none was given
  std::uint64_t frames_a_second_ = 0;
  std::uint64_t max_milliamps_ = settings_.max_milliamps;
  std::uint64_t led_milliamps_ = settings_.channel_milliamps;
};

}  // namespace oddsmith::cli
