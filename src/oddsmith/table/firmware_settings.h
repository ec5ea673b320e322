// What a maker chooses for the firmware, and the frames that those choices should put on the wire.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "oddsmith/table/board.h"

namespace oddsmith::table {

inline constexpr std::uint32_t avr_hertz = 16'000'000;
inline constexpr std::uint32_t avr_sram_bytes = 2048;
inline constexpr std::uint8_t first_analog_pin = 14;
inline constexpr std::string_view channel_letters = "RGB";

struct Window {
  std::uint32_t least_ns;
  std::uint32_t most_ns;
};

// A WS2811 datasheet's windows, and the cycles that the firmware spends to meet them.
struct Timing {
  std::string_view name;
  std::array<Window, 2> high;  // for a 0 and for a 1
  std::array<Window, 2> low;
  std::array<std::uint32_t, 2> high_cycles;
  std::uint32_t bit_cycles;
};

// The windows are as NeoPixelBus issue 229 quotes them. The old datasheet gives 400 kHz, halved for 800.
// Built firmware stores an index into this list, so only add to its end.
inline constexpr std::array<Timing, 3> timings = {{
    {"800", {{{220, 380}, {580, 1600}}}, {{{580, 1600}, {220, 420}}}, {5, 14}, 20},
    {"400", {{{350, 650}, {1050, 1350}}}, {{{1850, 2150}, {1150, 1450}}}, {8, 19}, 40},
    {"800-old", {{{175, 325}, {525, 675}}}, {{{925, 1075}, {575, 725}}}, {4, 10}, 20},
}};

// Newer chips show a frame after more than 280 µs of low; older ones need only 50.
inline constexpr std::uint32_t latch_cycles = 281 * (avr_hertz / 1'000'000);

// What one pixel draws with its LEDs off.
inline constexpr std::uint32_t idle_milliamps = 1;

struct FirmwareSettings {
  Size size;
  Rule rule;
  StartCells start_cells{5, 60};
  std::uint64_t seed = 1;
  std::uint8_t phases = default_phases;
  std::uint8_t frames_a_second = default_frames_a_second;

  std::uint8_t pin = 6;     // Arduino's numbers: D0 to D13, then A0 to A5 as 14 to 19
  std::uint8_t timing = 0;  // in `timings`
  std::array<std::uint8_t, 3> channels = {0, 1, 2};  // in the order sent; 0, 1 and 2 are red, green and blue
  std::vector<std::uint32_t> chain;                  // the cell of each LED, from the Arduino on

  bool has_knob = true;
  std::uint8_t knob_pin = 0;  // A0 to A7
  std::uint8_t fixed_knob = 0;

  std::uint32_t max_milliamps = 2000;
  std::uint32_t channel_milliamps = 20;  // one colour of one pixel at 255

  bool baseline = false;  // the untuned firmware, for comparison
};

// Both start at the top left. A zigzag runs back along odd rows.
std::vector<std::uint32_t> chain_by_rows(Size size, bool zigzag);

// What the bytes of a frame may sum to within the current limit.
std::uint32_t load_budget(const FirmwareSettings& settings);

// What a frame draws.
std::uint32_t milliamps(const FirmwareSettings& settings, std::span<const std::uint8_t> frame);

// The bytes that the firmware sends in one phase (from 1) of a fade.
std::vector<std::uint8_t> frame_bytes(const FirmwareSettings& settings, const Board& before,
                                      const Board& after, std::uint8_t phase, std::uint8_t knob);

}  // namespace oddsmith::table
