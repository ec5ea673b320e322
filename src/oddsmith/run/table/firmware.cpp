#include "oddsmith/run/table/firmware.h"

#include <algorithm>
#include <cctype>

#include "oddsmith/avr/fit.h"
#include "oddsmith/base/error.h"
#include "oddsmith/io/board/board_file.h"

namespace oddsmith::run {
namespace {

// The number of a pin such as "A3", or of a bare "3" if `letter` may be left out.
std::optional<std::uint8_t> pin_number(std::string_view pin, char letter, std::uint8_t most,
                                       bool may_be_bare) {
  const bool has_letter = !pin.empty() && std::toupper(static_cast<unsigned char>(pin[0])) == letter;
  for (std::uint8_t number = 0; number <= most && (has_letter || may_be_bare); ++number) {
    if (pin.substr(has_letter ? 1 : 0) == std::to_string(number)) return number;
  }
  return std::nullopt;
}

std::uint8_t parse_led_pin(std::string_view text) {
  if (const auto analog = pin_number(text, 'A', 5, false)) return table::first_analog_pin + *analog;
  if (const auto digital = pin_number(text, 'D', 19, true)) return *digital;
  throw Error("'{}' is not one of D0 to D13 or A0 to A5", text);
}

std::uint8_t parse_knob_pin(std::string_view text) {
  if (const auto analog = pin_number(text, 'A', 7, true)) return *analog;
  throw Error("'{}' is not one of the analog pins A0 to A7", text);
}

std::uint8_t parse_led_timing(std::string_view text) {
  const auto* const found = std::ranges::find(table::timings, text, &table::Timing::name);
  if (found == table::timings.end()) throw Error("'{}' is not 800, 400 or 800-old", text);
  return found - table::timings.begin();
}

std::array<std::uint8_t, 3> parse_colour_order(std::string text) {
  std::ranges::transform(text, text.begin(), [](unsigned char letter) { return std::toupper(letter); });
  if (!std::ranges::is_permutation(text, table::channel_letters))
    throw Error("'{}' is not an order of R, G and B, such as GRB", text);
  std::array<std::uint8_t, 3> channels{};
  for (std::size_t i = 0; i < channels.size(); ++i) channels[i] = table::channel_letters.find(text[i]);
  return channels;
}

Input open_wiring(const std::string& name, const Host& host) try {
  return host.open(name);
} catch (const std::runtime_error& failure) {
  throw Error("--wiring is '{}', which is not zigzag, rows or a file: {}", name, failure.what());
}

}  // namespace

Options FirmwareRequest::options() {
  Options rows = {
      board_options(),
      rule_options(settings.rule),
      value("--pin", "PIN", settings.pin, parse_led_pin, "The LEDs' data pin: D0 to D13 or A0 to A5")
          .by_default("D6"),
      value("--khz", "800|400|800-old", settings.timing, parse_led_timing,
            "The LEDs' bit rate; 800-old is for the first WS2811s")
          .by_default("800"),
      value("--order", "ORDER", settings.channels, parse_colour_order,
            "The order in which the LEDs take their colours")
          .by_default("RGB"),
      text("--wiring", "zigzag|rows|FILE", wiring, "The chain's path; a file numbers each cell's LED")
          .by_default(wiring),
      value("--knob-pin", "PIN", settings.knob_pin, parse_knob_pin, "The colour knob's pin: A0 to A7")
          .by_default("A0"),
      count("--knob", settings.fixed_knob, "Fit no knob, and fix the colour: 0, blue, to 255, green")
          .by_default("")
          .then([this] { settings.has_knob = false; }),
      count("--max-milliamps", settings.max_milliamps, "Dim any frame that would draw more", 1, 1'000'000),
      count("--led-milliamps", settings.channel_milliamps, "What one colour of one pixel draws at full", 1,
            10'000),
      count("--phases", settings.phases, "Frames in the fade to each generation", 1),
      count("--fps", frames_a_second, "Frames a second", 1, 255).by_default("60, or the most that stay even"),
      flag("--baseline", settings.baseline, "Build the untuned firmware, to measure against")};
  for (Option& row : rows) row = Option(row).then([this, name = row.name] { last_given = name; });
  return rows;
}

table::FirmwareSettings perform(const FirmwareRequest& request, const Host& host) {
  table::FirmwareSettings settings = request.settings;
  if (request.wiring == "zigzag" || request.wiring == "rows") {
    settings.size = request.settled_size();
    settings.chain = table::chain_by_rows(settings.size, request.wiring == "zigzag");
  } else {
    io::Wiring listed = io::read_wiring(open_wiring(request.wiring, host));
    settings.size = request.settled_size(listed.size);
    settings.chain = std::move(listed.chain);
  }
  settings.start_cells = table::start_cells_for(settings.size, request.start_cells);
  settings.seed = request.seed;
  settings.frames_a_second = request.frames_a_second.value_or(
      std::min(table::default_frames_a_second, avr::fastest_frame_rate(settings)));
  return settings;
}

}  // namespace oddsmith::run
