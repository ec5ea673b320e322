// An ATmega328P at 16 MHz in libsimavr, with probes on the LED pin and on the firmware's stages.
// `firmware simulate` compiles this each time, so it keeps to headers that compile quickly.
#pragma once

#include <avr_adc.h>
#include <avr_eeprom.h>
#include <avr_ioport.h>
#include <sim_avr.h>
#include <string.h>

#include "firmware/stage.h"
#include "oddsmith/avr/harness/event.h"

namespace oddsmith::avr {

// `Sink` is called with each Event.
template <class Sink>
class Arduino {
 public:
  Arduino(const Hookup& hookup, Sink sink)
      : hookup_(hookup), sink_(sink), cpu_(avr_make_mcu_by_name("atmega328p")) {
    avr_init(cpu_);
    cpu_->frequency = 16'000'000;
    cpu_->vcc = cpu_->avcc = millivolts;
    cpu_->sleep = [](avr_t*, avr_cycle_count_t) {};  // or it sleeps in real time
    memset(cpu_->data + sram_start, unused_stack, cpu_->ramend + 1 - sram_start);
    uint32_t stored = ~hookup.power_ups;
    access_eeprom(AVR_IOCTL_EEPROM_SET, stored);
    turn_knob();

    avr_irq_register_notify(
        avr_io_getirq(cpu_, AVR_IOCTL_IOPORT_GETIRQ(hookup.port), hookup.bit),
        [](avr_irq_t*, uint32_t level, void* self) { static_cast<Arduino*>(self)->on_pin(level != 0); },
        this);
    avr_register_io_write(
        cpu_, gpior0,
        [](avr_t*, avr_io_addr_t, uint8_t stage, void* self) {
          static_cast<Arduino*>(self)->on_stage(stage);
        },
        this);
  }
  Arduino(const Arduino&) = delete;
  Arduino& operator=(const Arduino&) = delete;
  ~Arduino() { avr_terminate(cpu_); }

  avr_t& cpu() { return *cpu_; }

  // These bytes will overwrite the firmware's first board.
  void replace_first_board(const uint8_t* bytes) { first_board_ = bytes; }

  // Runs until the start and `generations` more have been shown, or the firmware crashes or falls silent.
  void run(uint64_t generations) {
    last_stage_ = cpu_->cycle;
    const uint64_t patience = 4ULL * cpu_->frequency;
    while (boards_ <= generations + 1 && cpu_->cycle - last_stage_ < patience) {
      const int state = avr_run(cpu_);
      if (state == cpu_Done || state == cpu_Crashed) break;
    }

    uint32_t deepest = sram_start + hookup_.static_bytes;
    while (deepest <= cpu_->ramend && cpu_->data[deepest] == unused_stack) ++deepest;
    report(EventKind::stack_bytes, cpu_->ramend + 1 - deepest);
    uint32_t stored = 0;
    access_eeprom(AVR_IOCTL_EEPROM_GET, stored);
    report(EventKind::power_ups, ~stored);
  }

 private:
  static constexpr uint32_t millivolts = 5000;
  static constexpr uint16_t sram_start = 0x100;
  static constexpr uint8_t unused_stack = 0xA5;
  static constexpr avr_io_addr_t ddrb = 0x24;
  static constexpr avr_io_addr_t gpior0 = 0x3E;
  static constexpr avr_io_addr_t gpior1 = 0x4A;
  static constexpr avr_io_addr_t gpior2 = 0x4B;

  void report(EventKind kind, uint32_t value) {
    sink_(Event{kind, static_cast<uint32_t>(cpu_->cycle), value});
  }

  void access_eeprom(uint32_t request, uint32_t& word) {
    avr_eeprom_desc_t place{reinterpret_cast<uint8_t*>(&word), 0, sizeof word};
    avr_ioctl(cpu_, request, &place);
  }

  // To the middle of the four 10-bit readings that give the position.
  void turn_knob() {
    avr_raise_irq(avr_io_getirq(cpu_, AVR_IOCTL_ADC_GETIRQ, ADC_IRQ_ADC0 + hookup_.knob_pin),
                  (4 * knob_in_frame(frames_++) + 2) * millivolts / 1023);
  }

  void on_pin(bool level) {
    // An input's pull-up shows as a level too, but it could not drive the LEDs. And until the firmware has
    // booted, the pin is the bootloader's.
    const bool is_output = (cpu_->data[ddrb + 3 * (hookup_.port - 'B')] >> hookup_.bit & 1) != 0;
    const bool high = level && is_output && booted_;
    const auto now = static_cast<uint32_t>(cpu_->cycle);
    if (high && !was_high_) rose_ = now;
    if (!high && was_high_) sink_(Event{EventKind::pulse, rose_, now - rose_});
    was_high_ = high;
  }

  void on_stage(uint8_t value) {
    const auto stage = static_cast<firmware::Stage>(value);
    last_stage_ = cpu_->cycle;
    if (stage == firmware::Stage::boot) booted_ = true;
    if (stage == firmware::Stage::colour) turn_knob();
    if (stage == firmware::Stage::generation) on_board(cpu_->data[gpior2] << 8 | cpu_->data[gpior1]);
    report(EventKind::stage, value);
  }

  void on_board(uint32_t address) {
    const bool is_first = boards_++ == 0;
    if (address + hookup_.board_bytes > cpu_->ramend) return;
    uint8_t* board = cpu_->data + address;
    if (is_first && first_board_ != nullptr) memcpy(board, first_board_, hookup_.board_bytes);
    for (uint32_t i = 0; i < hookup_.board_bytes; ++i) report(EventKind::board_byte, board[i]);
  }

  Hookup hookup_;
  Sink sink_;
  avr_t* cpu_;
  const uint8_t* first_board_ = nullptr;
  uint64_t boards_ = 0;
  uint64_t frames_ = 0;
  uint64_t last_stage_ = 0;
  uint32_t rose_ = 0;
  bool was_high_ = false;
  bool booted_ = false;
};

}  // namespace oddsmith::avr
