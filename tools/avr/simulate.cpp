#include "tools/avr/simulate.h"

#include <span>
#include <stdexcept>

namespace oddsmith::avr {
namespace {

template <class Plain>
std::string raw_bytes(const Plain& value) {
  return {reinterpret_cast<const char*>(&value), sizeof value};
}

}  // namespace

Simulator::Simulator() {
  workshop_.must_run({"c++", "-std=c++17", "-O1", "-I.", "-isystem/usr/include/simavr",
                      "-isystem/usr/local/include/simavr", "tools/avr/harness/main.cpp", "-oharness",
                      "-lsimavr"});
}

table::Simulation Simulator::run(const Firmware& firmware, const SimulationRequest& request,
                                 const parallel::Control& control) const {
  const table::FirmwareSettings& settings = firmware.build.settings;
  Inspector inspector(settings, request);
  std::string bytes = raw_bytes(hookup_for(firmware.build, request)) + raw_bytes(request.generations);
  if (request.from) {
    const std::vector<std::uint8_t> board = board_in_memory(settings, *request.from);
    bytes.append(board.begin(), board.end());
  }
  workshop_.write("request", bytes);
  workshop_.write("table.elf", firmware.elf);

  const std::uint64_t frames = (request.generations + 1) * settings.phases;
  const auto inspect = [&](std::FILE* output) {
    std::vector<Event> events(4096);
    while (const std::size_t count = std::fread(events.data(), sizeof(Event), events.size(), output)) {
      for (const Event& event : std::span(events).first(count)) inspector.take(event);
      if (control.progress) control.progress(inspector.frames(), frames);
      if (control.cancelled()) return;
    }
  };
  const Workshop::Outcome outcome = workshop_.run({"./harness", "table.elf", "request"}, inspect);
  if (!outcome.succeeded && !control.cancelled()) {
    throw std::runtime_error("the simulator failed:\n" + outcome.messages);
  }
  return inspector.finish();
}

}  // namespace oddsmith::avr
