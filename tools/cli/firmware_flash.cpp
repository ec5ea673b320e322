#include <fmt/format.h>

#include <algorithm>

#include "oddsmith/report/firmware.h"
#include "oddsmith/report/json.h"
#include "oddsmith/report/text.h"
#include "tools/avr/simulate.h"
#include "tools/cli/command.h"
#include "tools/cli/firmware_flags.h"

namespace oddsmith::cli {
namespace {

class FirmwareFlash : public Command {
 public:
  void declare(Flags& flags) override {
    flags
        .text("--port", "PORT", port_,
              "The board's serial port, such as /dev/ttyACM0, or `simulated` to rehearse")
        .required();
    flags.add("--board", "uno|nano|nano-old", "nano-old has the old bootloader (default uno)",
              [this](const std::string& given) {
                board_ = std::ranges::find(avr::board_presets, given, &avr::BoardPreset::name);
                if (board_ == avr::board_presets.end())
                  throw std::invalid_argument(fmt::format("'{}' is not uno, nano or nano-old", given));
              });
    firmware_.declare_with_folder(flags);
    add_json_flag(flags, json_);
  }

  Exit run() override {
    const avr::Firmware firmware = firmware_.load_or_build();
    if (port_ == "simulated") return rehearse(firmware);
    avr::flash_firmware(firmware, port_, *board_);
    print(json_ ? report::json_text(report::firmware_json("firmware flash", firmware.build))
                : fmt::format("{}\nWritten through {} and verified.\n", report::firmware_text(firmware.build),
                              report::printable(port_)));
    return Exit::done;
  }

 private:
  Exit rehearse(const avr::Firmware& firmware) const {
    const table::Simulation simulation = avr::Simulator().flash(firmware, *board_);
    if (json_) {
      report::Json json = report::simulation_json(firmware.build, simulation);
      json["command"] = "firmware flash";
      print(report::json_text(json));
    } else {
      print(
          "avrdude wrote and verified the firmware through a simulated board's bootloader. It then ran:\n\n" +
          report::simulation_text(firmware.build, simulation));
    }
    return simulation.first_fault.empty() ? Exit::done : Exit::failed;
  }

  FirmwareFlags firmware_;
  std::string port_;
  const avr::BoardPreset* board_ = avr::board_presets.data();
  bool json_ = false;
};

const Registration<FirmwareFlash> firmware_flash("firmware flash",
                                                 "Write the firmware to an Arduino with avrdude");

}  // namespace
}  // namespace oddsmith::cli
