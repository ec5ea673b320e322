#include "oddsmith/avr/simulate.h"

#include <array>
#include <span>
#include <stdexcept>

#include "oddsmith/base/detailed_error.h"

namespace oddsmith::avr {
namespace {

template <class Plain>
std::string raw_bytes(const Plain& value) {
  return {reinterpret_cast<const char*>(&value), sizeof value};
}

}  // namespace

Simulator::Simulator() {
  workshop_.must_run({"c++", "-std=c++17", "-O1", "-I.", "-Isrc", "-isystem/usr/include/simavr",
                      "-isystem/usr/local/include/simavr", "src/oddsmith/avr/harness/main.cpp", "-oharness",
                      "-lsimavr"});
}

table::Simulation Simulator::run(const Firmware& firmware, const SimulationRequest& request,
                                 const parallel::Control& control) const {
  workshop_.write("table.elf", firmware.elf);
  return follow("table.elf", firmware.build, request, control, [](std::FILE* /*output*/) {});
}

table::Simulation Simulator::flash(const Firmware& firmware, const BoardPreset& board) const {
  write_bootloader(board);
  const SimulationRequest request = {4, 0,
                                     std::nullopt};  // over two seconds, so a watchdog would have bitten
  return follow("boot.hex", firmware.build, request, {}, [&](std::FILE* output) {
    std::array<char, 256> port{};
    if (std::fscanf(output, "%255s%*c", port.data()) == 1) flash_firmware(firmware, port.data(), board);
  });
}

void Simulator::write_bootloader(const BoardPreset& board) const {
  const std::filesystem::path sources = "/usr/share/arduino/hardware/arduino/avr/bootloaders";
  if (!std::filesystem::exists(sources))
    throw std::runtime_error(
        "a simulated board needs Arduino's bootloaders: sudo apt install arduino-core-avr");
  if (board.name == "nano-old") {
    std::filesystem::copy_file(sources / "atmega/ATmegaBOOT_168_atmega328.hex", workshop_.path("boot.hex"),
                               std::filesystem::copy_options::overwrite_existing);
    return;
  }
  // Debian's own hex of Optiboot overruns the flash, so it is built here without its blinks.
  workshop_.must_run({"avr-gcc", "-mmcu=atmega328p", "-Os", "-mrelax", "-nostartfiles",
                      "-fno-inline-small-functions", "-fno-split-wide-types", "-DF_CPU=16000000L",
                      "-DBAUD_RATE=115200", "-DLED_START_FLASHES=0", "-Wl,--section-start=.text=0x7e00",
                      "-Wl,--section-start=.version=0x7ffe", sources / "optiboot/optiboot.c", "-oboot.elf"});
  workshop_.must_run({"avr-objcopy", "-O", "ihex", "-j", ".text", "boot.elf", "boot.hex"});
}

table::Simulation Simulator::follow(const std::string& image, const table::FirmwareBuild& build,
                                    const SimulationRequest& request, const parallel::Control& control,
                                    const std::function<void(std::FILE*)>& prepare) const {
  const table::FirmwareSettings& settings = build.settings;
  Inspector inspector(settings, request);
  std::string bytes = raw_bytes(hookup_for(build, request)) + raw_bytes(request.generations);
  if (request.from) {
    const std::vector<std::uint8_t> board = board_in_memory(settings, *request.from);
    bytes.append(board.begin(), board.end());
  }
  workshop_.write("request", bytes);

  const std::uint64_t frames = (request.generations + 1) * settings.phases;
  const auto inspect = [&](std::FILE* output) {
    prepare(output);
    std::vector<Event> events(4096);
    while (const std::size_t count = std::fread(events.data(), sizeof(Event), events.size(), output)) {
      for (const Event& event : std::span(events).first(count)) inspector.take(event);
      if (control.progress) control.progress(inspector.frames(), frames);
      if (control.cancelled()) return;
    }
  };
  const Workshop::Outcome outcome = workshop_.run({"./harness", image, "request"}, inspect);
  if (!outcome.succeeded && !control.cancelled()) {
    throw DetailedError("the simulator failed:", outcome.messages);
  }
  return inspector.finish();
}

}  // namespace oddsmith::avr
