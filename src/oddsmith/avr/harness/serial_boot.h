// Starts a simulated chip in a real bootloader, with a pty for its serial port, so that avrdude can flash it.
// A pty has no reset line and no baud rate.
#pragma once

#include <avr_uart.h>
#include <fcntl.h>
#include <poll.h>
#include <sim_avr.h>
#include <sim_hex.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <termios.h>
#include <unistd.h>

namespace oddsmith::avr {

inline bool start_in_bootloader(avr_t& cpu, const char* hex) {
  ihex_chunk_p chunks = nullptr;
  if (read_ihex_chunks(hex, &chunks) <= 0 || chunks[0].baseaddr + chunks[0].size > cpu.flashend + 1)
    return false;
  memcpy(cpu.flash + chunks[0].baseaddr, chunks[0].data, chunks[0].size);
  cpu.pc = cpu.reset_pc = chunks[0].baseaddr;
  cpu.codeend = cpu.flashend;
  free_ihex_chunks(chunks);
  avr_regbit_set(&cpu, cpu.reset_flags.extrf);
  return true;
}

inline void run_for(avr_t& cpu, uint64_t cycles) {
  for (const uint64_t end = cpu.cycle + cycles; cpu.cycle < end && avr_run(&cpu) == cpu_Running;) {
  }
}

// Writes the port's path as a line to `parent`, and answers until whoever opens the port closes it. Returns
// false if the parent goes first. The chip runs only for a few milliseconds after each byte, so its timeouts
// do not depend on this machine's speed, and its receive buffer cannot overflow.
inline bool serve_bootloader(avr_t& cpu, FILE* parent) {
  static int board_end = -1;
  static bool replied = false;
  board_end = posix_openpt(O_RDWR | O_NOCTTY);
  if (board_end < 0 || grantpt(board_end) != 0 || unlockpt(board_end) != 0) return false;
  int port_end = open(ptsname(board_end), O_RDWR | O_NOCTTY);
  termios raw{};
  cfmakeraw(&raw);
  if (tcsetattr(port_end, TCSANOW, &raw) != 0) return false;
  fprintf(parent, "%s\n", ttyname(port_end));
  fflush(parent);

  uint32_t no_sleep_or_echo = 0;
  avr_ioctl(&cpu, AVR_IOCTL_UART_SET_FLAGS('0'), &no_sleep_or_echo);
  const auto reply = [](avr_irq_t*, uint32_t value, void*) {
    const auto byte = static_cast<uint8_t>(value);
    replied = write(board_end, &byte, 1) == 1;
  };
  avr_irq_register_notify(avr_io_getirq(&cpu, AVR_IOCTL_UART_GETIRQ('0'), UART_IRQ_OUTPUT), reply, nullptr);
  run_for(cpu, cpu.frequency / 2);  // past the blinks with which a bootloader starts

  pollfd ends[] = {{board_end, POLLIN, 0}, {fileno(parent), 0, 0}};
  for (uint8_t byte = 0; poll(ends, 2, -1) > 0 && ends[1].revents == 0;) {
    if (read(board_end, &byte, 1) != 1) return true;
    // From here on the port is open only while the other side holds it.
    if (port_end >= 0) close(port_end);
    port_end = -1;
    avr_raise_irq(avr_io_getirq(&cpu, AVR_IOCTL_UART_GETIRQ('0'), UART_IRQ_INPUT), byte);
    constexpr uint8_t end_of_command = ' ';
    do {
      replied = false;
      run_for(cpu, byte == end_of_command ? 40'000 : 4000);
    } while (replied);
  }
  return false;
}

}  // namespace oddsmith::avr
