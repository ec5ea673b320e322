// The table's rule, fade and colours. The host and the firmware both compile this header, so it is C++14
// with <stdint.h> alone, and it must hold where int has 16 bits.
//
//   heat = next_heat(rule, heat, neighbours);
//   const Shade shade = ramp(faded(before, heat, fade_weight(phase, 30)));
//   const Rgb colour = lit(shade, gains(knob, full_brightness));
#pragma once

#include <stdint.h>

namespace oddsmith {
namespace table {

constexpr uint8_t neighbour_count = 6;
constexpr uint8_t max_shift = 10;  // six heats sum to less than 2^11

struct Rule {
  uint8_t explode = 250;  // a cell this hot turns itself and its neighbours cold; at least 1
  uint8_t hot = 1;        // a cell this hot warms its neighbours
  uint8_t shift = 4;      // a cell gains the sum of its hot neighbours >> shift
};

// What a cell adds to its neighbours' sums.
constexpr uint16_t warmth(Rule rule, uint8_t heat) { return heat >= rule.hot ? heat : 0; }

constexpr uint8_t hottest(uint8_t a, uint8_t b, uint8_t c) {
  const uint8_t of_two = a > b ? a : b;
  return of_two > c ? of_two : c;
}

// Cells beyond the edge count as neighbours with heat 0.
constexpr uint8_t next_heat(Rule rule, uint8_t heat, const uint8_t (&near)[neighbour_count]) {
  const uint8_t peak = hottest(heat, hottest(near[0], near[1], near[2]), hottest(near[3], near[4], near[5]));
  const uint16_t sum = warmth(rule, near[0]) + warmth(rule, near[1]) + warmth(rule, near[2]) +
                       warmth(rule, near[3]) + warmth(rule, near[4]) + warmth(rule, near[5]);
  const uint16_t total = heat + (sum >> rule.shift);
  // A product rather than a branch, which a CPU would often mispredict.
  return (peak < rule.explode) * (total > 255 ? 255 : total);
}

// The index, row by row, of a cell's neighbour on `side` (0 to 5); width * height if it is beyond the edge.
// Odd rows lie half a cell to the right.
constexpr uint32_t neighbour_of(int32_t width, int32_t height, int32_t cell, uint8_t side) {
  const int32_t row = cell / width;
  const int32_t y = row + side / 2 - 1;
  const int32_t x = cell % width - 1 + (y == row ? side % 2 * 2 : side % 2 + row % 2);
  return x < 0 || x >= width || y < 0 || y >= height ? width * height : y * width + x;
}

constexpr uint8_t default_phases = 30;
constexpr uint8_t default_frames_a_second = 60;

// The 256ths of the old heat that still show in `phase` (1 to `phases`). None do in the last.
constexpr uint8_t fade_weight(uint8_t phase, uint8_t phases) {
  return static_cast<uint16_t>(phases - phase) * 256U / phases;
}

constexpr uint8_t faded(uint8_t before, uint8_t after, uint8_t weight) {
  return (before * static_cast<uint16_t>(weight) + after * (256U - weight)) >> 8;
}

// A colour before the knob divides its cool part between green and blue. The parts sum to 255 at most.
struct Shade {
  uint8_t red;
  uint8_t cool;
};

// Cool light rises at half rate and then at full rate, since the eye is keener in the dark. From heat 125
// it gives way to red, which peaks early so that a cell is seen at its hottest before it explodes.
constexpr Shade ramp(uint8_t heat) {
  if (heat < 75) return {0, static_cast<uint8_t>(heat / 2)};
  if (heat < 125) return {0, static_cast<uint8_t>(heat - 37)};
  const int red = (heat - 125) * 11 / 5;
  return {static_cast<uint8_t>(red > 255 ? 255 : red), static_cast<uint8_t>(heat < 213 ? 213 - heat : 0)};
}

struct Rgb {
  uint8_t red;
  uint8_t green;
  uint8_t blue;
};

// A gain of 255 keeps the level and a gain of 0 turns it off.
constexpr uint8_t scaled(uint8_t level, uint8_t gain) {
  return (static_cast<uint16_t>(level) * gain + level) >> 8;
}

constexpr uint8_t full_brightness = 255;

// The knob runs from 0, blue, to 255, green.
constexpr Rgb gains(uint8_t knob, uint8_t brightness) {
  const uint8_t green = scaled(knob, brightness);
  return {brightness, green, static_cast<uint8_t>(brightness - green)};
}

constexpr Rgb lit(Shade shade, Rgb gain) {
  return {scaled(shade.red, gain.red), scaled(shade.cool, gain.green), scaled(shade.cool, gain.blue)};
}

// The brightness at which shades whose parts sum to `load` light up as bytes that sum to `budget` at most.
constexpr uint8_t limited_brightness(uint32_t load, uint32_t budget) {
  if (load <= budget) return full_brightness;
  // 256 * budget / load by long division: eight steps, where the AVR's library takes 32.
  uint8_t quotient = 0;
  for (uint8_t step = 8; step != 0; --step) {
    budget *= 2;
    quotient *= 2;
    if (budget >= load) {
      budget -= load;
      ++quotient;
    }
  }
  // scaled() multiplies by gain + 1, and cool light passes through two gains.
  return quotient > 2 ? quotient - 2 : 0;
}

}  // namespace table
}  // namespace oddsmith
