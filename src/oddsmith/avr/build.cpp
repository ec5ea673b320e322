#include "oddsmith/avr/build.h"

#include <filesystem>
#include <sstream>
#include <stdexcept>

#include "oddsmith/avr/fit.h"
#include "oddsmith/avr/settings_header.h"
#include "oddsmith/avr/tool.h"
#include "oddsmith/base/error.h"
#include "oddsmith/os/files.h"
#include "oddsmith/os/paths.h"

namespace oddsmith::avr {
namespace {

constexpr std::string_view format_definition = "#define TABLE_FORMAT";

// The hex is always made from the ELF, so what is flashed is what is simulated.
Firmware firmware_from_elf(const Workshop& workshop, const table::FirmwareSettings& settings) {
  std::istringstream sizes(workshop.must_run({"avr-size", "--format=berkeley", "table.elf"}));
  std::string headings;
  std::uint32_t text = 0;
  std::uint32_t data = 0;
  std::uint32_t bss = 0;
  if (!(std::getline(sizes, headings) >> text >> data >> bss)) {
    throw std::runtime_error("avr-size printed no sizes: " + sizes.str());
  }
  workshop.must_run({"avr-objcopy", "-O", "ihex", "-j", ".text", "-j", ".data", "table.elf", "table.hex"});
  return {{settings, text + data, data + bss}, workshop.read("table.elf"), workshop.read("table.hex")};
}

}  // namespace

Firmware build_firmware(const table::FirmwareSettings& settings) {
  check_settings(settings);
  const Workshop workshop;
  workshop.write("settings.h", settings_header(settings));
  std::vector<std::string> command = {"avr-g++", "-mmcu=atmega328p", "-std=gnu++14",
                                      "-Os",     "-mrelax",          "-I.",
                                      "-Isrc",   "-otable.elf",      "firmware/ws2811.S"};
  if (settings.baseline) {
    command.emplace_back("firmware/baseline.cpp");
  } else {
    command.insert(command.end(), {"firmware/table.cpp", "firmware/step.S", "firmware/paint.S"});
  }
  workshop.must_run(command);
  return firmware_from_elf(workshop, settings);
}

void check_firmware_folder(const std::string& folder) {
  if (os::is_new_or_empty(folder)) return;
  const std::string header = os::resolved(folder) / "settings.h";
  if (std::filesystem::is_regular_file(header) &&
      os::read_file(header, 1U << 20).find(format_definition) != std::string::npos)
    return;
  throw Error("{} holds files that `firmware build` did not write; give --out a new or empty folder", folder);
}

void save_firmware(const Firmware& firmware, const std::string& folder) {
  std::filesystem::create_directories(folder);
  // A save that is cut short leaves a folder that is ours to build in again, but no mixture that would load.
  const std::string header = folder + "/settings.h";
  os::write_file(header, format_definition);
  os::write_file(folder + "/table.elf", firmware.elf);
  os::write_file(folder + "/table.hex", firmware.hex);
  os::write_file(header, settings_header(firmware.build.settings));
}

Firmware load_firmware(const std::string& folder) {
  const std::string header = folder + "/settings.h";
  if (!std::filesystem::is_regular_file(header))
    throw Error("{} is not a folder that `firmware build` wrote", folder);
  table::FirmwareSettings settings;
  try {
    settings = parse_settings_header(os::read_file(header, 1U << 20));
  } catch (const Error& error) {
    throw Error(Location{header}, "{}; run `firmware build` again", error.message());
  }
  const std::string elf = os::read_file(folder + "/table.elf", 1U << 20);
  if (!elf.starts_with("\177ELF")) throw Error(folder + "/table.elf is not an ELF file");
  const Workshop workshop;
  workshop.write("table.elf", elf);
  return firmware_from_elf(workshop, settings);
}

}  // namespace oddsmith::avr
