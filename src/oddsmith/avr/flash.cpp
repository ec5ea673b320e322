#include "oddsmith/avr/flash.h"

#include <fmt/ranges.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <sstream>
#include <stdexcept>

#include "oddsmith/avr/tool.h"
#include "oddsmith/base/detailed_error.h"

namespace oddsmith::avr {
namespace {

std::string ports_in_sight() {
  std::vector<std::string> ports;
  std::error_code unreadable;
  for (const auto& device : std::filesystem::directory_iterator("/dev", unreadable)) {
    const std::string name = device.path().filename();
    if (name.starts_with("ttyACM") || name.starts_with("ttyUSB")) ports.push_back(device.path());
  }
  std::ranges::sort(ports);
  if (!ports.empty()) return fmt::format("USB serial ports here: {}.", fmt::join(ports, ", "));
  return "No USB serial port is in sight. Plug the board in, with a cable that carries data: "
         "an Uno appears as /dev/ttyACM0, and a Nano or a clone as /dev/ttyUSB0.";
}

std::string advice_for(const std::string& messages, const BoardPreset& board) {
  const auto said = [&](std::string_view words) { return messages.find(words) != std::string::npos; };
  if (said("cannot open port") || said("can't open device")) {
    return "The port would not open. "
           "Check that it is the board's, and close any serial monitor that holds it.";
  }
  if (said("xpected signature"))
    return "The chip is not an ATmega328P, the only one that this firmware is for.";
  if (said("mismatch")) return "The board read back other bytes. Try another cable, and flash again.";
  return fmt::format(
      "The board did not answer at {} baud.\n"
      "  - Try {}.\n"
      "  - Close any serial monitor, and unplug whatever is on pins 0 and 1.\n"
      "  - Press the reset button just as flashing starts.",
      board.baud,
      board.name == "nano-old" ? "--board nano, for an Uno or a Nano with the new bootloader"
                               : "--board nano-old: older Nanos and many clones need it");
}

// avrdude's complaints without its progress bars and repeats.
std::string complaints(const std::string& messages) {
  std::string kept;
  std::istringstream lines(messages);
  for (std::string line; std::getline(lines, line);) {
    const bool is_news = line.find("attempt") == std::string::npos && kept.find(line) == std::string::npos;
    if (is_news && !line.empty() && line.find("Thank you") == std::string::npos) kept += "  " + line + "\n";
  }
  return kept;
}

void check_port(const std::string& port) {
  std::error_code unknown;
  if (!std::filesystem::is_character_file(port, unknown))
    throw Error("there is no serial port {}. {}", port, ports_in_sight());
  if (access(port.c_str(), R_OK | W_OK) != 0)
    throw Error("you may not use {}. Join its group with `sudo usermod -aG dialout $USER`, and log in again.",
                port);
}

}  // namespace

void flash_firmware(const Firmware& firmware, const std::string& port, const BoardPreset& board) {
  check_port(port);
  const Workshop workshop;
  workshop.write("table.hex", firmware.hex);
  // The path is made absolute because avrdude runs elsewhere, and reads a port "net:..." as an address.
  const Workshop::Outcome outcome = workshop.run(
      {"avrdude", "-qq", "-patmega328p", "-carduino", "-P" + std::filesystem::absolute(port).string(),
       fmt::format("-b{}", board.baud), "-xattempts=3", "-D", "-Uflash:w:table.hex:i"});
  if (outcome.succeeded) return;
  throw DetailedError(fmt::format("flashing through {} failed:", port),
                      complaints(outcome.messages) + advice_for(outcome.messages, board));
}

}  // namespace oddsmith::avr
