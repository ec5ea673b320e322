#include "tools/cli/firmware_flags.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <optional>
#include <stdexcept>
#include <string>

#include "oddsmith/io/board_file.h"
#include "tools/avr/fit.h"
#include "tools/cli/command.h"

namespace oddsmith::cli {
namespace {

const GroupRegistration firmware_group("firmware",
                                       "The LED table's Arduino firmware: build, simulate, flash");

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
  throw std::invalid_argument(fmt::format("'{}' is not one of D0 to D13 or A0 to A5", text));
}

std::uint8_t parse_knob_pin(std::string_view text) {
  if (const auto analog = pin_number(text, 'A', 7, true)) return *analog;
  throw std::invalid_argument(fmt::format("'{}' is not one of the analog pins A0 to A7", text));
}

std::uint8_t parse_led_timing(std::string_view text) {
  const auto* const found = std::ranges::find(table::timings, text, &table::Timing::name);
  if (found == table::timings.end())
    throw std::invalid_argument(fmt::format("'{}' is not 800, 400 or 800-old", text));
  return found - table::timings.begin();
}

std::array<std::uint8_t, 3> parse_colour_order(std::string text) {
  std::ranges::transform(text, text.begin(), [](unsigned char letter) { return std::toupper(letter); });
  if (!std::ranges::is_permutation(text, table::channel_letters)) {
    throw std::invalid_argument(fmt::format("'{}' is not an order of R, G and B, such as GRB", text));
  }
  std::array<std::uint8_t, 3> channels{};
  for (std::size_t i = 0; i < channels.size(); ++i) channels[i] = table::channel_letters.find(text[i]);
  return channels;
}

}  // namespace

void FirmwareFlags::declare(Flags& flags) {
  Flags own;
  board_.declare(own);
  add_rule_flags(own, settings_.rule);
  own.add("--pin", "PIN", "The LEDs' data pin: D0 to D13 or A0 to A5 (default D6)",
          [this](const std::string& given) { settings_.pin = parse_led_pin(given); });
  own.add("--khz", "800|400|800-old", "The LEDs' bit rate; 800-old is for the first WS2811s (default 800)",
          [this](const std::string& given) { settings_.timing = parse_led_timing(given); });
  own.add("--order", "ORDER", "The order in which the LEDs take their colours (default RGB)",
          [this](const std::string& given) { settings_.channels = parse_colour_order(given); });
  own.text("--wiring", "zigzag|rows|FILE", wiring_,
           "The chain's path; a file numbers each cell's LED (default zigzag)");
  own.add("--knob-pin", "PIN", "The colour knob's pin: A0 to A7 (default A0)",
          [this](const std::string& given) { settings_.knob_pin = parse_knob_pin(given); });
  own.add("--knob", "N", "Fit no knob, and fix the colour: 0, blue, to 255, green",
          [this](const std::string& given) {
            settings_.fixed_knob = parse_table_byte(given, 0, 255);
            settings_.has_knob = false;
          });
  own.count("--max-milliamps", max_milliamps_, "Dim any frame that would draw more", 1, 1'000'000);
  own.count("--led-milliamps", led_milliamps_, "What one colour of one pixel draws at full", 1, 10'000);
  add_byte_flag(own, "--phases", settings_.phases, "Frames in the fade to each generation", 1);
  own.count("--fps", frames_a_second_, "", 1, 255).help =
      "Frames a second (default 60, or the most that stay even)";
  own.on("--baseline", settings_.baseline, "Build the untuned firmware, to measure against");

  for (const Flag& flag : own.all()) {
    flags.add(flag.name, flag.value_name, flag.help, [this, flag](const std::string& given) {
      flag.take(given);
      last_given_ = flag.name;
    });
  }
}

void FirmwareFlags::declare_with_folder(Flags& flags) {
  flags.text("FOLDER", "FOLDER", folder_,
             fmt::format("What `firmware build` wrote (default {}, unless settings are given)",
                         default_firmware_folder));
  declare(flags);
}

avr::Firmware FirmwareFlags::build() const {
  table::FirmwareSettings settings = settings_;
  if (wiring_ == "zigzag" || wiring_ == "rows") {
    settings.size = board_.size();
    settings.chain = table::chain_by_rows(settings.size, wiring_ == "zigzag");
  } else if (wiring_ != "-" && !std::filesystem::exists(wiring_)) {
    throw std::invalid_argument(
        fmt::format("--wiring is '{}', which is not zigzag, rows or a file", wiring_));
  } else {
    io::Wiring listed = io::read_wiring(wiring_);
    settings.size = board_.size(listed.size);
    settings.chain = std::move(listed.chain);
  }
  settings.start_cells = table::start_cells_for(settings.size, board_.start_cells());
  settings.seed = board_.seed();
  settings.max_milliamps = max_milliamps_;
  settings.channel_milliamps = led_milliamps_;
  settings.frames_a_second =
      frames_a_second_ != 0 ? frames_a_second_
                            : std::min(table::default_frames_a_second, avr::fastest_frame_rate(settings));
  return avr::build_firmware(settings);
}

avr::Firmware FirmwareFlags::load_or_build() const {
  if (!folder_.empty() && !last_given_.empty()) {
    throw std::invalid_argument(
        fmt::format("{} is built already, so {} cannot apply; give one or the other", folder_, last_given_));
  }
  if (!folder_.empty()) return avr::load_firmware(folder_);
  if (!last_given_.empty() || !std::filesystem::exists(default_firmware_folder)) return build();
  fmt::print(stderr, "Using the firmware in {}\n", default_firmware_folder);
  return avr::load_firmware(default_firmware_folder);
}

}  // namespace oddsmith::cli
