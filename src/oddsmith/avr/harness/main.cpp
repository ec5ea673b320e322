// harness ELF REQUEST: runs the firmware and writes its Events to standard output.
// With a bootloader's hex file in place of ELF, it first gives the path of a port to flash the firmware
// through. REQUEST is a file of a Hookup, a 64-bit count of generations and, if it is to be replaced, the
// first board.
#include <sim_elf.h>
#include <stdio.h>
#include <unistd.h>

#include "oddsmith/avr/harness/arduino.h"
#include "oddsmith/avr/harness/serial_boot.h"

int main(int argc, char** argv) {
  using namespace oddsmith::avr;
  // libsimavr prints remarks on standard output, so the events get a descriptor of their own.
  FILE* events = fdopen(dup(STDOUT_FILENO), "wb");
  dup2(STDERR_FILENO, STDOUT_FILENO);

  FILE* request = argc == 3 ? fopen(argv[2], "rb") : nullptr;
  Hookup hookup{};
  uint64_t generations = 0;
  static elf_firmware_t firmware;
  const bool boots = request != nullptr && strstr(argv[1], ".hex") != nullptr;
  if (events == nullptr || request == nullptr || fread(&hookup, sizeof hookup, 1, request) != 1 ||
      fread(&generations, sizeof generations, 1, request) != 1 ||
      (!boots && elf_read_firmware(argv[1], &firmware) != 0)) {
    fputs("cannot read the request or the firmware\n", stderr);
    return 2;
  }
  static char buffer[1 << 16];
  setvbuf(events, buffer, _IOFBF, sizeof buffer);

  Arduino arduino(hookup, [events](const Event& event) { fwrite_unlocked(&event, sizeof event, 1, events); });
  if (!boots) {
    avr_load_firmware(&arduino.cpu(), &firmware);
  } else if (!start_in_bootloader(arduino.cpu(), argv[1]) || !serve_bootloader(arduino.cpu(), events)) {
    fputs("the bootloader did not run\n", stderr);
    return 2;
  }
  static uint8_t board[2048];
  if (fread(board, 1, sizeof board, request) != 0) arduino.replace_first_board(board);
  arduino.run(generations);
  return fclose(events) == 0 ? 0 : 2;
}
