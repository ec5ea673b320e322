// The table done the obvious way, only to measure table.cpp against: a neighbour table in flash, a few cells
// of the next generation worked out in each frame, and a fade in floating point.
#include <avr/pgmspace.h>
#include <string.h>
#include <util/delay_basic.h>

#include "firmware/hardware.h"

namespace oddsmith {
namespace firmware {

extern "C" {
table::Rgb frame[cells];  // row by row; ws2811.S reads it
}

namespace {

constexpr table::Rule rule{TABLE_EXPLODE, TABLE_HOT, TABLE_SHIFT};
constexpr uint8_t cells_a_frame = (cells + phases - 1) / phases;

struct Neighbours {
  uint8_t of[cells][table::neighbour_count];
};

constexpr Neighbours list_neighbours() {
  Neighbours made{};
  for (uint16_t cell = 0; cell < cells; ++cell) {
    for (uint8_t side = 0; side < table::neighbour_count; ++side) {
      made.of[cell][side] = table::neighbour_of(width, height, cell, side);
    }
  }
  return made;
}

constexpr Neighbours neighbours PROGMEM = list_neighbours();

// The extra cell stays cold, and stands for all those beyond the edge.
uint8_t before[cells + 1];
uint8_t after[cells + 1];
uint8_t coming[cells + 1];

void step_some(uint16_t first) {
  for (uint16_t cell = first; cell < first + cells_a_frame && cell < cells; ++cell) {
    uint8_t heats[table::neighbour_count];
    memcpy_P(heats, neighbours.of[cell], sizeof heats);
    for (uint8_t& heat : heats) heat = after[heat];
    coming[cell] = table::next_heat(rule, after[cell], heats);
  }
}

__attribute__((flatten)) table::Rgb colour(float from, float to, float phase, table::Rgb gains) {
  const auto heat = static_cast<uint8_t>(from + phase * ((to - from) / phases));
  if (heat < 125) return table::lit(table::ramp(heat), gains);
  const auto red = static_cast<int>(2.2F * (heat - 125));
  return table::lit({static_cast<uint8_t>(red > 255 ? 255 : red), table::ramp(heat).cool}, gains);
}

void reseed(table::StartRandom& random) {
  memset(after, 0, cells);
  table::scatter_start(random, start_cells, cells, [](uint16_t cell) -> uint8_t& { return after[cell]; });
}

[[noreturn]] void run() {
  set_up_hardware();
  table::StartRandom random(TABLE_SEED, count_power_up());
  reseed(random);
  for (;;) {
    announce_generation(after);
    for (uint8_t phase = 0; phase < phases; ++phase) {
      const table::Rgb gains = table::gains(read_knob(), table::full_brightness);
      enter(Stage::rule);
      step_some(phase * cells_a_frame);
      enter(Stage::colour);
      for (uint16_t cell = 0; cell < cells; ++cell) {
        frame[cell] = colour(before[cell], after[cell], phase + 1, gains);
      }
      enter(Stage::other);
      _delay_loop_2(TABLE_LATCH_CYCLES / 4);
      send_frame(table::full_brightness, table::full_brightness, table::full_brightness);
    }
    memcpy(before, after, cells);
    memcpy(after, coming, cells);
    if (memcmp(before, after, cells) == 0) reseed(random);
  }
}

}  // namespace
}  // namespace firmware
}  // namespace oddsmith

int main() { oddsmith::firmware::run(); }
