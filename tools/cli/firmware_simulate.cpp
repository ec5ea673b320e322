#include "oddsmith/io/board_file.h"
#include "oddsmith/report/firmware.h"
#include "tools/avr/simulate.h"
#include "tools/cli/command.h"
#include "tools/cli/firmware_flags.h"

namespace oddsmith::cli {
namespace {

class FirmwareSimulate : public Command {
 public:
  void declare(Flags& flags) override {
    flags.count("--generations", request_.generations, "Generations after the start", 1, 1'000'000);
    flags.count("--start", start_, "How often the table has been powered up before", 0, UINT32_MAX);
    flags.text("--from", "BOARD.csv", from_, "Put these heats in the chip's memory as its start");
    firmware_.declare_with_folder(flags);
    add_json_flag(flags, json_);
  }

  Exit run() override {
    request_.start = start_;
    if (!from_.empty()) request_.from = io::read_board(from_);
    const parallel::Control control = MachineFlags().control();
    const avr::Firmware firmware = firmware_.load_or_build();
    const table::Simulation simulation = avr::Simulator().run(firmware, request_, control);
    if (control.cancelled()) return Exit::interrupted;
    print(json_ ? report::json_text(report::simulation_json(firmware.build, simulation))
                : report::simulation_text(firmware.build, simulation));
    return simulation.first_fault.empty() ? Exit::done : Exit::failed;
  }

 private:
  FirmwareFlags firmware_;
  avr::SimulationRequest request_;
  std::uint64_t start_ = 0;
  std::string from_;
  bool json_ = false;
};

const Registration<FirmwareSimulate> firmware_simulate(
    "firmware simulate", "Run the firmware cycle by cycle, and check it against the host");

}  // namespace
}  // namespace oddsmith::cli
