// The ATmega328P's side of the table: the LED pin, the knob, the frame clock and the count of power-ups.
// `oddsmith firmware build` writes settings.h.
#pragma once

#include <avr/eeprom.h>
#include <avr/interrupt.h>
#include <avr/io.h>
#include <avr/sleep.h>

#include "firmware/stage.h"
#include "oddsmith/table/rule.h"
#include "oddsmith/table/start.h"
#include "settings.h"

// In ws2811.S. Interrupts must be off.
extern "C" void send_frame(uint8_t red_gain, uint8_t green_gain, uint8_t blue_gain);

namespace oddsmith {
namespace firmware {

constexpr uint8_t width = TABLE_WIDTH;
constexpr uint8_t height = TABLE_HEIGHT;
constexpr uint16_t cells = width * height;
constexpr uint8_t phases = TABLE_PHASES;
constexpr table::StartCells start_cells{TABLE_FEWEST_CELLS, TABLE_MOST_CELLS};

// The barriers keep the compiler from moving work out of its stage.
__attribute__((always_inline)) inline void enter(Stage stage) {
  asm volatile("" ::: "memory");
  GPIOR0 = static_cast<uint8_t>(stage);
  asm volatile("" ::: "memory");
}

inline void announce_generation(const uint8_t* board) {
  const auto address = reinterpret_cast<uintptr_t>(board);
  GPIOR1 = address;
  GPIOR2 = address >> 8;
  enter(Stage::generation);
}

inline void set_up_hardware() {
  // A bootloader may leave the watchdog running, and the serial port holding pins 0 and 1.
  MCUSR = 0;
  WDTCSR = _BV(WDCE) | _BV(WDE);  // unlocks it for four cycles
  WDTCSR = 0;
  UCSR0B = 0;
  enter(Stage::boot);

  _SFR_IO8(TABLE_PORT_ADDRESS) &= ~_BV(TABLE_PORT_BIT);
  _SFR_IO8(TABLE_PORT_ADDRESS - 1) |= _BV(TABLE_PORT_BIT);  // each DDR lies just below its PORT
  if (TABLE_HAS_KNOB) {
    ADMUX = _BV(REFS0) | _BV(ADLAR) | TABLE_KNOB_PIN;
    ADCSRA = _BV(ADEN) | _BV(ADPS2) | _BV(ADPS1) | _BV(ADPS0);
  }
}

// 0 the first time. The count is kept inverted at the start of the EEPROM, which reads 0xFF when new.
inline uint32_t count_power_up() {
  uint32_t* const stored = nullptr;
  const uint32_t earlier = ~eeprom_read_dword(stored);
  eeprom_update_dword(stored, ~(earlier + 1));
  return earlier;
}

inline uint8_t read_knob() {
  if (!TABLE_HAS_KNOB) return TABLE_FIXED_KNOB;
  ADCSRA |= _BV(ADSC);
  loop_until_bit_is_clear(ADCSRA, ADSC);
  return ADCH;
}

inline void start_frame_clock() {
  TCCR1A = 0;
  TCCR1B = _BV(WGM12) | _BV(CS11) | _BV(CS10);  // a tick every 64 cycles, restarting at OCR1A
  OCR1A = TABLE_FRAME_TICKS - 1;
  TCNT1 = 0;
  TIFR1 = _BV(OCF1A);
  TIMSK1 = _BV(OCIE1A);
  SMCR = _BV(SE);
}

// Waking takes a fixed number of cycles, where polling the timer would jitter.
inline void sleep_until_frame() {
  sei();
  sleep_cpu();
  cli();
}

}  // namespace firmware
}  // namespace oddsmith
