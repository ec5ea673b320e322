// harness ELF REQUEST: runs the firmware and writes its Events to standard output.
// REQUEST is a file of a Hookup, a 64-bit count of generations and, if it is to be replaced, the first board.
#include <sim_elf.h>
#include <stdio.h>
#include <unistd.h>

#include "tools/avr/harness/arduino.h"

int main(int argc, char** argv) {
  using namespace oddsmith::avr;
  // libsimavr prints remarks on standard output, so the events get a descriptor of their own.
  FILE* events = fdopen(dup(STDOUT_FILENO), "wb");
  dup2(STDERR_FILENO, STDOUT_FILENO);

  FILE* request = argc == 3 ? fopen(argv[2], "rb") : nullptr;
  Hookup hookup{};
  uint64_t generations = 0;
  static elf_firmware_t firmware;
  if (events == nullptr || request == nullptr || fread(&hookup, sizeof hookup, 1, request) != 1 ||
      fread(&generations, sizeof generations, 1, request) != 1 ||
      elf_read_firmware(argv[1], &firmware) != 0) {
    fputs("cannot read the request or the firmware\n", stderr);
    return 2;
  }
  static char buffer[1 << 16];
  setvbuf(events, buffer, _IOFBF, sizeof buffer);

  Arduino arduino(hookup, [events](const Event& event) { fwrite_unlocked(&event, sizeof event, 1, events); });
  avr_load_firmware(&arduino.cpu(), &firmware);
  static uint8_t board[2048];
  if (fread(board, 1, sizeof board, request) != 0) arduino.replace_first_board(board);
  arduino.run(generations);
  return fclose(events) == 0 ? 0 : 2;
}
