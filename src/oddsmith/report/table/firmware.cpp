#include "oddsmith/report/table/firmware.h"

#include <fmt/format.h>

#include "oddsmith/report/table/table.h"
#include "oddsmith/report/text/text.h"

namespace oddsmith::report {
namespace {

std::string led_pin_name(const table::FirmwareSettings& settings) {
  const bool analog = settings.pin >= table::first_analog_pin;
  return fmt::format("{}{}", analog ? 'A' : 'D', settings.pin - (analog ? table::first_analog_pin : 0));
}

std::string led_order_name(const table::FirmwareSettings& settings) {
  std::string name;
  for (const std::uint8_t channel : settings.channels) name += table::channel_letters[channel];
  return name;
}

std::string_view led_wiring_name(const table::FirmwareSettings& settings) {
  if (settings.chain == table::chain_by_rows(settings.size, true)) return "zigzag";
  return settings.chain == table::chain_by_rows(settings.size, false) ? "rows" : "listed";
}

double simulated_frame_rate(const table::Simulation& simulation) {
  const double cycles = simulation.longest_frame_cycles;
  return cycles == 0 ? 0 : table::avr_hertz / cycles;
}

}  // namespace

std::string firmware_text(const table::FirmwareBuild& build) {
  const table::FirmwareSettings& settings = build.settings;
  TextTable rows("ll");
  rows.add({"Board", fmt::format("{} x {} hexagons; {}", settings.size.width, settings.size.height,
                                 table_rule_text(settings.rule))});
  rows.add({"LEDs", fmt::format("pin {}, timing {}, order {}, wiring {}", led_pin_name(settings),
                                table::timings[settings.timing].name, led_order_name(settings),
                                led_wiring_name(settings))});
  rows.add({"Knob", settings.has_knob ? fmt::format("pin A{}", settings.knob_pin)
                                      : fmt::format("none; fixed at {}", settings.fixed_knob)});
  if (!settings.baseline) {
    rows.add({"Fade", fmt::format("{} a generation at {} frames/s", counted(settings.phases, "phase"),
                                  settings.frames_a_second)});
    rows.add({"Current", fmt::format("at most {} mA", grouped(settings.max_milliamps))});
  }
  rows.add({"Memory", fmt::format("{} bytes of flash, {} of SRAM without the stack",
                                  grouped(build.flash_bytes), grouped(build.static_bytes))});
  return fmt::format("{} for the ATmega328P at 16 MHz\n{}",
                     settings.baseline ? "Baseline firmware (no current limit)" : "Firmware", rows.text());
}

Json firmware_json(std::string_view command, const table::FirmwareBuild& build) {
  const table::FirmwareSettings& settings = build.settings;
  Json json = json_document(command);
  json["settings"] = {{"width", settings.size.width},
                      {"height", settings.size.height},
                      {"rule", table_rule_json(settings.rule)},
                      {"start_cells", {settings.start_cells.fewest, settings.start_cells.most}},
                      {"seed", settings.seed},
                      {"phases", settings.phases},
                      {"fps", settings.frames_a_second},
                      {"pin", led_pin_name(settings)},
                      {"timing", table::timings[settings.timing].name},
                      {"order", led_order_name(settings)},
                      {"wiring", led_wiring_name(settings)},
                      {"knob_pin", settings.has_knob ? Json(fmt::format("A{}", settings.knob_pin)) : Json()},
                      {"knob", settings.has_knob ? Json() : Json(settings.fixed_knob)},
                      {"max_milliamps", settings.max_milliamps},
                      {"led_milliamps", settings.channel_milliamps},
                      {"baseline", settings.baseline}};
  json["flash_bytes"] = build.flash_bytes;
  json["static_bytes"] = build.static_bytes;
  return json;
}

std::string simulation_text(const table::FirmwareBuild& build, const table::Simulation& simulation) {
  const auto cycles = [&](std::uint32_t count, std::string_view span) {
    return fmt::format("{} cycles a {}, {:.1f} a cell", grouped(count), span,
                       count / static_cast<double>(build.settings.size.cells()));
  };
  TextTable rows("ll");
  rows.add({"Rule", cycles(simulation.rule_cycles, "generation")});
  rows.add({"Colour", cycles(simulation.colour_cycles, "frame")});
  rows.add(
      {"Frame rate",
       fmt::format("{:.2f} a second, {} to {} cycles apart", simulated_frame_rate(simulation),
                   grouped(simulation.shortest_frame_cycles), grouped(simulation.longest_frame_cycles))});
  rows.add(
      {"SRAM", fmt::format("{} bytes with the stack", grouped(build.static_bytes + simulation.stack_bytes))});
  rows.add({"Current", fmt::format("{} mA at the peak", grouped(simulation.peak_milliamps))});
  const std::string verdict =
      simulation.first_fault.empty()
          ? fmt::format("Every cell {}equals the host's, and every pulse is inside its window.",
                        simulation.frames_match ? "and every frame " : "")
          : fmt::format("FAILED: {}.", simulation.first_fault);
  return fmt::format("{}\nWorst of {} and {}, with {}\n{}\n{}\n", firmware_text(build),
                     counted(simulation.generations, "generation"), counted(simulation.frames, "frame"),
                     counted(simulation.reseeds, "reseed"), rows.text(), verdict);
}

Json simulation_json(const table::FirmwareBuild& build, const table::Simulation& simulation) {
  Json json = firmware_json("firmware simulate", build);
  json["sram_bytes"] = build.static_bytes + simulation.stack_bytes;
  json["generations"] = simulation.generations;
  json["frames"] = simulation.frames;
  json["reseeds"] = simulation.reseeds;
  json["resets"] = simulation.resets;
  json["rule_cycles"] = simulation.rule_cycles;
  json["colour_cycles"] = simulation.colour_cycles;
  json["reseed_cycles"] = simulation.reseed_cycles;
  json["frame_cycles"] = {simulation.shortest_frame_cycles, simulation.longest_frame_cycles};
  json["peak_milliamps"] = simulation.peak_milliamps;
  json["cells_match"] = simulation.cells_match;
  json["frames_match"] = simulation.frames_match ? Json(*simulation.frames_match) : Json();
  json["timing_ok"] = simulation.timing_ok;
  json["fault"] = simulation.first_fault.empty() ? Json() : Json(simulation.first_fault);
  return json;
}

}  // namespace oddsmith::report
