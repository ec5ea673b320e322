// Reads the LED pin as a chain of WS2811s would, and checks each pulse against the datasheet's windows.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "oddsmith/table/firmware_settings.h"

namespace oddsmith::avr {

struct WireFrame {
  std::uint32_t first_cycle = 0;
  std::uint64_t bits = 0;
  std::vector<std::uint8_t> bytes;
  std::string fault;  // the first pulse outside its window, if any
};

class WaveformDecoder {
 public:
  explicit WaveformDecoder(const table::Timing& timing) : timing_(timing) {}

  // Returns the frame before this pulse, if the pin was low long enough to latch it.
  std::optional<WireFrame> add_pulse(std::uint32_t rose, std::uint32_t high_cycles);
  // The frame under way, if any.
  std::optional<WireFrame> finish();

 private:
  void check(table::Window window, std::uint32_t cycles, const char* level);

  table::Timing timing_;
  WireFrame frame_;
  std::uint32_t fell_ = 0;
  bool bit_ = false;
};

}  // namespace oddsmith::avr
