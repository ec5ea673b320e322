// The table's firmware. A generation costs a few percent of one frame, so it is worked out whole between two
// frames and needs no third board; a timer, not the work, sets the frame rate.
//
// The two inner loops are in assembly, where they take a third fewer cycles than avr-g++ 5 can manage, and
// the same number on any board. `firmware simulate` holds them to rule.h.
#include <avr/pgmspace.h>
#include <string.h>

#include "firmware/hardware.h"
#include "firmware/layout.h"

namespace oddsmith {
namespace firmware {

struct Tables {
  uint8_t red[256];
  uint8_t cool[256];
  uint8_t weights[phases];
};

constexpr Tables make_tables() {
  Tables made{};
  for (uint16_t heat = 0; heat < 256; ++heat) {
    made.red[heat] = table::ramp(heat).red;
    made.cool[heat] = table::ramp(heat).cool;
  }
  for (uint8_t i = 0; i < phases; ++i) made.weights[i] = table::fade_weight(i + 1, phases);
  return made;
}

// Shared with step.S, paint.S and ws2811.S.
extern "C" {
bool step_board(const uint8_t* before, uint8_t* after);
uint32_t paint_frame(const uint8_t* before, const uint8_t* after, uint8_t weight);

alignas(256) extern constexpr Tables tables PROGMEM = make_tables();
table::Shade frame[cells];  // row by row
}

namespace {

constexpr Layout layout{width, height};
constexpr uint16_t first_cell = layout.offset(0, 0);

uint8_t boards[2][layout.bytes()];

void reseed(table::StartRandom& random, uint8_t* board) {
  memset(board, 0, layout.bytes());
  table::scatter_start(random, start_cells, cells, [board](uint16_t cell) -> uint8_t& {
    return board[layout.offset(cell % width, cell / width)];
  });
}

void show_fade(const uint8_t* before, const uint8_t* after) {
  for (const uint8_t& weight : tables.weights) {
    const uint8_t knob = read_knob();
    enter(Stage::colour);
    const uint32_t load = paint_frame(before + first_cell, after + first_cell, pgm_read_byte(&weight));
    const table::Rgb gains = table::gains(knob, table::limited_brightness(load, TABLE_LOAD_BUDGET));
    asm volatile("" ::"r"(gains.red), "r"(gains.green), "r"(gains.blue));  // due before the stage ends
    enter(Stage::other);
    sleep_until_frame();
    send_frame(gains.red, gains.green, gains.blue);
  }
}

[[noreturn]] void run() {
  set_up_hardware();
  table::StartRandom random(TABLE_SEED, count_power_up());
  uint8_t* before = boards[0];
  uint8_t* after = boards[1];
  reseed(random, after);
  start_frame_clock();
  for (;;) {
    announce_generation(after);
    show_fade(before, after);
    uint8_t* const shown = after;
    after = before;
    before = shown;
    enter(Stage::rule);
    if (!step_board(before + first_cell, after + first_cell)) {
      enter(Stage::reseed);
      reseed(random, after);
    }
    enter(Stage::other);
  }
}

}  // namespace
}  // namespace firmware
}  // namespace oddsmith

EMPTY_INTERRUPT(TIMER1_COMPA_vect)

int main() { oddsmith::firmware::run(); }
