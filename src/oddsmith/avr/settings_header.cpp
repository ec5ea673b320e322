#include "oddsmith/avr/settings_header.h"

#include <fmt/ranges.h>

#include <sstream>

#include "oddsmith/avr/fit.h"
#include "oddsmith/base/error.h"
#include "oddsmith/base/numbers.h"

namespace oddsmith::avr {
namespace {

constexpr int header_format = 1;

template <class Settings, class Visit>
void for_each_setting(Settings& settings, Visit visit) {
  visit("WIDTH", settings.size.width);
  visit("HEIGHT", settings.size.height);
  visit("EXPLODE", settings.rule.explode);
  visit("HOT", settings.rule.hot);
  visit("SHIFT", settings.rule.shift);
  visit("FEWEST_CELLS", settings.start_cells.fewest);
  visit("MOST_CELLS", settings.start_cells.most);
  visit("SEED", settings.seed);
  visit("PHASES", settings.phases);
  visit("FRAMES_A_SECOND", settings.frames_a_second);
  visit("PIN", settings.pin);
  visit("TIMING", settings.timing);
  visit("FIRST_CHANNEL", settings.channels[0]);
  visit("SECOND_CHANNEL", settings.channels[1]);
  visit("THIRD_CHANNEL", settings.channels[2]);
  visit("HAS_KNOB", settings.has_knob);
  visit("KNOB_PIN", settings.knob_pin);
  visit("FIXED_KNOB", settings.fixed_knob);
  visit("MAX_MILLIAMPS", settings.max_milliamps);
  visit("CHANNEL_MILLIAMPS", settings.channel_milliamps);
  visit("BASELINE", settings.baseline);
}

std::string defined_value(const std::string& text, std::string_view name) {
  const std::string lead = fmt::format("#define TABLE_{} ", name);
  const std::size_t found = text.find(lead);
  if (found == std::string::npos) throw Error("TABLE_{} is not defined", name);
  const std::size_t begin = found + lead.size();
  return text.substr(begin, text.find_first_of("U\r\n", begin) - begin);
}

}  // namespace

std::string settings_header(const table::FirmwareSettings& settings) {
  std::string text = "/* Written by `oddsmith firmware build`. To change a setting, build again. */\n";
  const auto define = [&text](std::string_view name, auto value) {
    // Only the seed can be too large for a signed number, and the assembler never reads it.
    text += fmt::format("#define TABLE_{} {}{}\n", name, +value, name == "SEED" ? "ULL" : "");
  };
  define("FORMAT", header_format);
  for_each_setting(settings, define);
  text += fmt::format("#define TABLE_CHAIN {}\n", fmt::join(settings.chain, ","));

  text += "\n/* These follow from the settings above. */\n";
  const PortPin pin = port_pin(settings.pin);
  const table::Timing& timing = table::timings[settings.timing];
  constexpr int portb_address = 5;
  define("PORT_ADDRESS", portb_address + 3 * (pin.port - 'B'));
  define("PORT_BIT", pin.bit);
  define("ZERO_HIGH_CYCLES", timing.high_cycles[0]);
  define("ONE_HIGH_CYCLES", timing.high_cycles[1]);
  define("BIT_CYCLES", timing.bit_cycles);
  define("LATCH_CYCLES", table::latch_cycles);
  define("FRAME_TICKS", table::avr_hertz / cycles_a_tick / settings.frames_a_second);
  define("LOAD_BUDGET", table::load_budget(settings));
  return text;
}

table::FirmwareSettings parse_settings_header(const std::string& text) {
  if (parse_count(defined_value(text, "FORMAT")) != header_format)
    throw Error("it was written by another version of Oddsmith");
  table::FirmwareSettings settings;
  for_each_setting(settings, [&text]<class Field>(std::string_view name, Field& field) {
    const std::uint64_t value = parse_count(defined_value(text, name));
    field = static_cast<Field>(value);
    if (field != value) throw Error("TABLE_{} cannot be {}", name, value);
  });
  std::istringstream chain(defined_value(text, "CHAIN"));
  for (std::string cell; std::getline(chain, cell, ',');) settings.chain.push_back(parse_count(cell));
  check_settings(settings);
  return settings;
}

}  // namespace oddsmith::avr
