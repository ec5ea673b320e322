// The commands for the LED table's firmware.
#include "oddsmith/report/table/firmware.h"
#include "oddsmith/avr/simulate.h"
#include "oddsmith/base/error.h"
#include "oddsmith/io/board/board_file.h"
#include "oddsmith/report/text/text.h"
#include "oddsmith/run/table/firmware.h"
#include "tools/cli/command.h"

namespace oddsmith::cli {
namespace {

constexpr const char* usual_folder = "table-firmware";

void refuse_idle_settings(const run::FirmwareRequest& request, const Console& console) {
  console.refuse_idle(!request.settings.has_knob, {"--knob-pin"}, "with --knob, which fits no knob");
  console.refuse_idle(request.settings.baseline, {"--fps", "--max-milliamps"},
                      "with --baseline, which has no frame timer and no current limit");
}

struct BuildCommand : run::FirmwareRequest {
  std::string out = usual_folder;

  run::Options options() {
    return {
        run::output("--out", "FOLDER", out, "Where table.hex and table.elf go", run::Option::Writes::folder)
            .by_default(out),
        FirmwareRequest::options()};
  }
};

run::Status build(BuildCommand& request, Console& console) {
  refuse_idle_settings(request, console);
  console.refuse_idle(request.settings.baseline, {"--led-milliamps"}, "on a build with --baseline");
  avr::check_firmware_folder(request.out);
  const avr::Firmware firmware = avr::build_firmware(run::perform(request, console.host()));
  avr::save_firmware(firmware, request.out);
  print(console.json ? report::json_text(report::firmware_json("firmware build", firmware.build))
                     : fmt::format("{0}\nWrote table.hex and table.elf in {1}. Next:\n"
                                   "  oddsmith firmware simulate {1}\n"
                                   "  oddsmith firmware flash {1} --port /dev/ttyACM0\n",
                                   report::firmware_text(firmware.build), printable(request.out)));
  return run::Status::done;
}

// Settings, or else the folder of an earlier build.
struct BuiltFirmware : run::FirmwareRequest {
  std::string folder;

  run::Options firmware_options() {
    return {run::text("FOLDER", "FOLDER", folder, "What `firmware build` wrote")
                .by_default(fmt::format("{}, unless settings are given", usual_folder)),
            options()};
  }

  avr::Firmware load_or_build(Console& console) const {
    refuse_idle_settings(*this, console);
    if (!folder.empty() && !last_given.empty())
      throw Error("{} is built already, so {} cannot apply; give one or the other", folder, last_given);
    if (!folder.empty()) return avr::load_firmware(folder);
    if (!last_given.empty() || !std::filesystem::exists(usual_folder))
      return avr::build_firmware(run::perform(*this, console.host()));
    print_aside(fmt::format("Using the firmware in {}\n", usual_folder));
    return avr::load_firmware(usual_folder);
  }
};

struct SimulateCommand : BuiltFirmware {
  avr::SimulationRequest simulated;
  std::string from;

  run::Options options() {
    return {run::count("--generations", simulated.generations, "Generations after the start", 1, 1'000'000),
            run::count("--start", simulated.start, "How often the table has been powered up before"),
            run::input("--from", "BOARD.csv", from, "Put these heats in the chip's memory as its start"),
            firmware_options()};
  }
};

run::Status simulate(SimulateCommand& request, Console& console) {
  const run::Host host = console.host();
  if (!request.from.empty()) request.simulated.from = io::read_board(host.open(request.from));
  const parallel::Control control = host.control();
  const avr::Firmware firmware = request.load_or_build(console);
  const table::Simulation simulation = avr::Simulator().run(firmware, request.simulated, control);
  if (control.cancelled()) return run::Status::interrupted;
  console.show({[&] { return report::simulation_text(firmware.build, simulation); },
                [&] { return report::simulation_json(firmware.build, simulation); }});
  return run::status_of(false, !simulation.first_fault.empty());
}

struct FlashCommand : BuiltFirmware {
  std::string port;
  avr::BoardPreset board = avr::board_presets[0];

  run::Options options() {
    const auto parse_board = [](const std::string& given) {
      const auto* const found = std::ranges::find(avr::board_presets, given, &avr::BoardPreset::name);
      if (found == avr::board_presets.end()) throw Error("'{}' is not uno, nano or nano-old", given);
      return *found;
    };
    return {run::text("--port", "PORT", port,
                      "The board's serial port, such as /dev/ttyACM0, or `simulated` to rehearse")
                .required(),
            run::value("--board", "uno|nano|nano-old", board, parse_board, "nano-old has the old bootloader")
                .by_default("uno"),
            firmware_options()};
  }
};

run::Status flash(FlashCommand& request, Console& console) {
  const avr::Firmware firmware = request.load_or_build(console);
  if (request.port != "simulated") {
    avr::flash_firmware(firmware, request.port, request.board);
    print(console.json ? report::json_text(report::firmware_json("firmware flash", firmware.build))
                       : fmt::format("{}\nWritten through {} and verified.\n",
                                     report::firmware_text(firmware.build), printable(request.port)));
    return run::Status::done;
  }
  const table::Simulation simulation = avr::Simulator().flash(firmware, request.board);
  report::Json json = report::simulation_json(firmware.build, simulation);
  json["command"] = "firmware flash";
  print(console.json ? report::json_text(json)
                     : "avrdude wrote and verified the firmware through a simulated board's bootloader. It "
                       "then ran:\n\n" +
                           report::simulation_text(firmware.build, simulation));
  return run::status_of(false, !simulation.first_fault.empty());
}

const std::array firmware_commands = {
    add_group("firmware", "The LED table's Arduino firmware: build, simulate, flash"),
    add_command("firmware build", "Compile the firmware for an Uno or a Nano", {Flag::json}, build),
    add_command("firmware simulate", "Run the firmware cycle by cycle, and check it against the host",
                {Flag::json}, simulate),
    add_command("firmware flash", "Write the firmware to an Arduino with avrdude", {Flag::json}, flash)};

}  // namespace
}  // namespace oddsmith::cli
