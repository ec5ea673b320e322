// Runs a firmware's ELF in libsimavr and compares all that it does with the host.
//
// The simulator is a small program of its own, compiled on the spot. So Oddsmith does not link libsimavr,
// which may be installed later, and a firmware that crashes the simulator cannot take Oddsmith with it.
#pragma once

#include "oddsmith/avr/flash.h"
#include "oddsmith/avr/inspector.h"
#include "oddsmith/avr/tool.h"
#include "oddsmith/parallel/driver.h"

namespace oddsmith::avr {

class Simulator {
 public:
  // Says what to install if libsimavr or a compiler is missing.
  Simulator();

  // Of the control, progress is told of frames, and cancelling cuts the result short.
  table::Simulation run(const Firmware& firmware, const SimulationRequest& request,
                        const parallel::Control& control = {}) const;

  // Has avrdude write the firmware through the board's real bootloader, and then runs it for a few seconds.
  table::Simulation flash(const Firmware& firmware, const BoardPreset& board) const;

 private:
  // `prepare` reads what the harness writes before its events.
  table::Simulation follow(const std::string& image, const table::FirmwareBuild& build,
                           const SimulationRequest& request, const parallel::Control& control,
                           const std::function<void(std::FILE*)>& prepare) const;
  void write_bootloader(const BoardPreset& board) const;

  Workshop workshop_;
};

}  // namespace oddsmith::avr
