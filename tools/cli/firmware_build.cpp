#include <fmt/format.h>

#include "oddsmith/report/firmware.h"
#include "oddsmith/report/text.h"
#include "tools/cli/command.h"
#include "tools/cli/firmware_flags.h"

namespace oddsmith::cli {
namespace {

class FirmwareBuild : public Command {
 public:
  void declare(Flags& flags) override {
    flags.text("--out", "FOLDER", folder_,
               fmt::format("Where table.hex and table.elf go (default {})", folder_));
    firmware_.declare(flags);
    add_json_flag(flags, json_);
  }

  Exit run() override {
    const avr::Firmware firmware = firmware_.build();
    avr::save_firmware(firmware, folder_);
    print(json_ ? report::json_text(report::firmware_json("firmware build", firmware.build))
                : fmt::format("{0}\nWrote table.hex and table.elf in {1}. Next:\n"
                              "  oddsmith firmware simulate {1}\n"
                              "  oddsmith firmware flash {1} --port /dev/ttyACM0\n",
                              report::firmware_text(firmware.build), report::printable(folder_)));
    return Exit::done;
  }

 private:
  FirmwareFlags firmware_;
  std::string folder_ = default_firmware_folder;
  bool json_ = false;
};

const Registration<FirmwareBuild> firmware_build("firmware build",
                                                 "Compile the firmware for an Uno or a Nano");

}  // namespace
}  // namespace oddsmith::cli
