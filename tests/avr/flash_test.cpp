// Real avrdude talks through a pty to a real bootloader on a simulated chip. A pty has no DTR line and no
// baud rate, so the reset at the start and the presets' speeds are not tested.
#include <avr_uart.h>
#include <fcntl.h>
#include <gmock/gmock.h>
#include <poll.h>
#include <pty.h>
#include <sim_hex.h>
#include <unistd.h>

#include <future>

#include "tests/cli/run_json.h"
#include "tools/avr/build.h"
#include "tools/avr/harness/arduino.h"
#include "tools/avr/inspector.h"

namespace oddsmith::avr {
namespace {

class Pty {
 public:
  Pty() {
    termios raw{};
    cfmakeraw(&raw);
    if (openpty(&board_end_, &port_end_, nullptr, &raw, nullptr) != 0) throw std::runtime_error("no pty");
  }
  Pty(const Pty&) = delete;
  Pty& operator=(const Pty&) = delete;
  ~Pty() {
    close(board_end_);
    close(port_end_);
  }

  std::string port() const { return ttyname(port_end_); }

  void send(std::uint8_t byte) const { EXPECT_EQ(write(board_end_, &byte, 1), 1); }

  std::optional<std::uint8_t> receive() const {
    pollfd waiting{board_end_, POLLIN, 0};
    std::uint8_t byte = 0;
    if (poll(&waiting, 1, 10) <= 0 || read(board_end_, &byte, 1) != 1) return std::nullopt;
    return byte;
  }

 private:
  int board_end_ = -1;
  int port_end_ = -1;
};

void start_in_bootloader(avr_t& cpu, const std::string& hex) {
  ihex_chunk_p chunks = nullptr;
  ASSERT_GT(read_ihex_chunks(hex.c_str(), &chunks), 0);
  ASSERT_LE(chunks[0].baseaddr + chunks[0].size, cpu.flashend + 1);
  std::copy_n(chunks[0].data, chunks[0].size, cpu.flash + chunks[0].baseaddr);
  cpu.pc = cpu.reset_pc = chunks[0].baseaddr;
  cpu.codeend = cpu.flashend;
  free_ihex_chunks(chunks);
  avr_regbit_set(&cpu, cpu.reset_flags.extrf);
}

// The chip runs only for a few milliseconds after each byte, so its timeouts do not depend on this machine's
// speed, and its receive buffer cannot overflow.
void serve(avr_t& cpu, Pty& pty, const std::future<test::Finished>& flashing) {
  struct Line {
    Pty& pty;
    int replies = 0;
  } line{pty};
  const auto on_byte = [](avr_irq_t*, std::uint32_t byte, void* context) {
    static_cast<Line*>(context)->pty.send(byte);
    ++static_cast<Line*>(context)->replies;
  };
  std::uint32_t no_sleep_or_echo = 0;
  avr_ioctl(&cpu, AVR_IOCTL_UART_SET_FLAGS('0'), &no_sleep_or_echo);
  avr_irq_t* const output = avr_io_getirq(&cpu, AVR_IOCTL_UART_GETIRQ('0'), UART_IRQ_OUTPUT);
  avr_irq_register_notify(output, +on_byte, &line);
  const auto run_for = [&cpu](std::uint64_t cycles) {
    for (const std::uint64_t end = cpu.cycle + cycles; cpu.cycle < end && avr_run(&cpu) == cpu_Running;) {
    }
  };

  run_for(cpu.frequency / 2);  // past the blinks with which a bootloader starts
  while (flashing.wait_for(std::chrono::seconds(0)) != std::future_status::ready) {
    const auto byte = pty.receive();
    if (!byte) continue;
    avr_raise_irq(avr_io_getirq(&cpu, AVR_IOCTL_UART_GETIRQ('0'), UART_IRQ_INPUT), *byte);
    constexpr std::uint8_t end_of_command = ' ';
    do {
      line.replies = 0;
      run_for(*byte == end_of_command ? 40'000 : 4000);
    } while (line.replies != 0);
  }
  avr_irq_unregister_notify(output, +on_byte, &line);
}

void expect_flashing_works(const std::string& bootloader_hex, const std::string& board) {
  const test::ScratchFolder folder;
  test::run_json({"firmware", "build", "--out", folder.path("built"), "--shift", "3"});
  const table::FirmwareBuild build = load_firmware(folder.path("built")).build;
  const SimulationRequest request{4, 0, std::nullopt};  // over two seconds, so a watchdog would have bitten
  Inspector inspector(build.settings, request);
  Arduino arduino(hookup_for(build, request), [&inspector](const Event& event) { inspector.take(event); });
  start_in_bootloader(arduino.cpu(), bootloader_hex);

  Pty pty;
  auto flashing = std::async(std::launch::async, [&] {
    return test::run_oddsmith(
        {"firmware", "flash", folder.path("built"), "--port", pty.port(), "--board", board});
  });
  serve(arduino.cpu(), pty, flashing);
  const test::Finished flashed = flashing.get();
  ASSERT_EQ(flashed.status, 0) << flashed.err;

  arduino.run(request.generations);
  const table::Simulation simulation = inspector.finish();
  EXPECT_EQ(simulation.first_fault, "");
  EXPECT_EQ(simulation.frames, 150U);
  EXPECT_EQ(simulation.resets, 0U);
}

// Debian's own hex of Optiboot overruns the flash, so it is built here without its blinks.
TEST(Flash, ThroughOptibootOnAnUno) {
  const test::ScratchFolder folder;
  const test::Finished compiled = test::run_program(
      {"avr-gcc", "-mmcu=atmega328p", "-Os", "-mrelax", "-nostartfiles", "-fno-inline-small-functions",
       "-fno-split-wide-types", "-DF_CPU=16000000L", "-DBAUD_RATE=115200", "-DLED_START_FLASHES=0",
       "-Wl,--section-start=.text=0x7e00", "-Wl,--section-start=.version=0x7ffe",
       std::string(AVR_BOOTLOADERS) + "/optiboot/optiboot.c", "-o", folder.path("boot.elf")});
  ASSERT_EQ(compiled.status, 0) << compiled.err;
  test::run_program(
      {"avr-objcopy", "-O", "ihex", "-j", ".text", folder.path("boot.elf"), folder.path("boot.hex")});
  expect_flashing_works(folder.path("boot.hex"), "uno");
}

TEST(Flash, ThroughTheOldNanosBootloader) {
  expect_flashing_works(std::string(AVR_BOOTLOADERS) + "/atmega/ATmegaBOOT_168_atmega328.hex", "nano-old");
}

// At the wrong baud rate, a board's replies are noise.
TEST(Flash, AdvisesWhenTheBoardMakesNoSense) {
  const Pty pty;
  auto flashing = std::async(std::launch::async,
                             [&] { return test::refusal({"firmware", "flash", "--port", pty.port()}); });
  while (flashing.wait_for(std::chrono::seconds(0)) != std::future_status::ready) {
    if (pty.receive()) pty.send(0xE0);
  }
  EXPECT_THAT(flashing.get(), testing::HasSubstr("Try --board nano-old"));
}

TEST(Flash, AdvisesWhenThereIsNoPort) {
  const test::ScratchFolder folder;
  EXPECT_THAT(test::refusal({"firmware", "flash", "--port", folder.path("tty")}),
              testing::HasSubstr("there is no serial port"));
}

}  // namespace
}  // namespace oddsmith::avr
