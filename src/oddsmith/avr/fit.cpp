#include "oddsmith/avr/fit.h"

#include <algorithm>

#include "firmware/layout.h"
#include "oddsmith/base/error.h"

namespace oddsmith::avr {
namespace {

constexpr std::uint32_t max_firmware_side = 255;   // the loops count in a byte
constexpr std::uint32_t max_baseline_cells = 255;  // and so does the baseline's neighbour table
constexpr std::uint8_t pin_count = 20;

// Bounds on what the firmware does between two frames, with some to spare.
constexpr std::uint32_t cycles_a_cell = 112;  // the rule, the colours and clearing for a reseed
constexpr std::uint32_t cycles_a_row = 96;
constexpr std::uint32_t cycles_a_start_cell = 2000;
constexpr std::uint32_t cycles_a_frame = 4500;  // reading the knob, for the most part

template <class... Values>
void require(bool holds, fmt::format_string<Values...> message, Values&&... values) {
  if (!holds) throw Error(fmt::format(message, std::forward<Values>(values)...));
}

void check_memory(table::Size size, bool baseline) {
  table::check_size(size);
  const firmware::Layout layout{static_cast<std::uint16_t>(size.width),
                                static_cast<std::uint16_t>(size.height)};
  const std::size_t boards = 2 * layout.bytes();
  const std::size_t frame = sizeof(table::Shade) * size.cells();
  const std::size_t total = boards + frame + stack_reserve;
  require(
      total <= table::avr_sram_bytes,
      "a board of {} x {} needs {} bytes of SRAM ({} for two generations, {} for a frame, {} for the stack), "
      "and the ATmega328P has {}; about 440 cells fit",
      size.width, size.height, total, boards, frame, stack_reserve, table::avr_sram_bytes);
  require(std::max(size.width, size.height) <= max_firmware_side,
          "a board of {} x {} is over the firmware's limit of {} cells a side", size.width, size.height,
          max_firmware_side);
  require(!baseline || size.cells() <= max_baseline_cells, "the baseline holds at most {} cells, not {}",
          max_baseline_cells, size.cells());
}

}  // namespace

PortPin port_pin(std::uint8_t arduino_pin) {
  if (arduino_pin < 8) return {'D', arduino_pin};
  if (arduino_pin < table::first_analog_pin) return {'B', static_cast<std::uint8_t>(arduino_pin - 8)};
  return {'C', static_cast<std::uint8_t>(arduino_pin - table::first_analog_pin)};
}

std::uint8_t fastest_frame_rate(const table::FirmwareSettings& settings) {
  const std::uint32_t cells = settings.size.cells();
  const std::uint32_t wire = 24 * cells * table::timings.at(settings.timing).bit_cycles;
  const std::uint32_t work = cycles_a_frame + cycles_a_cell * cells + cycles_a_row * settings.size.height +
                             cycles_a_start_cell * settings.start_cells.most;
  return std::min(255U, table::avr_hertz / (wire + std::max(work, table::latch_cycles) + cycles_a_tick));
}

void check_settings(const table::FirmwareSettings& settings) {
  check_memory(settings.size, settings.baseline);
  table::check_rule(settings.rule);
  table::start_cells_for(settings.size, settings.start_cells);
  require(settings.phases != 0, "a fade needs at least one phase");
  require(settings.timing < table::timings.size(), "there is no timing number {}", settings.timing);
  require(std::ranges::is_permutation(settings.channels, std::array{0, 1, 2}),
          "the colour order must name red, green and blue once each");
  require(std::ranges::is_permutation(settings.chain, table::chain_by_rows(settings.size, false)),
          "the wiring must visit each of the {} cells once", settings.size.cells());

  require(settings.pin < pin_count, "there is no digital pin {}; they are D0 to D13 and A0 to A5",
          settings.pin);
  require(settings.knob_pin < 8, "there is no analog pin A{}; they are A0 to A7", settings.knob_pin);
  require(!settings.has_knob || settings.pin != table::first_analog_pin + settings.knob_pin,
          "the LEDs and the knob are both on A{}; move one with --pin or --knob-pin", settings.knob_pin);

  const std::size_t idle = table::idle_milliamps * settings.size.cells();
  require(settings.channel_milliamps != 0, "an LED must draw at least 1 mA");
  require(settings.max_milliamps > idle, "a limit of {} mA leaves no light: {} dark pixels draw {} mA",
          settings.max_milliamps, settings.size.cells(), idle);
  require(settings.frames_a_second >= slowest_frame_rate &&
              settings.frames_a_second <= fastest_frame_rate(settings),
          "this table can keep an even {} to {} frames a second, not {}", slowest_frame_rate,
          fastest_frame_rate(settings), settings.frames_a_second);
}

}  // namespace oddsmith::avr
