#include "oddsmith/table/firmware_settings.h"

#include <algorithm>
#include <numeric>

namespace oddsmith::table {

std::vector<std::uint32_t> chain_by_rows(Size size, bool zigzag) {
  std::vector<std::uint32_t> chain(size.cells());
  std::iota(chain.begin(), chain.end(), 0);
  for (std::size_t y = 1; zigzag && y < size.height; y += 2) {
    std::ranges::reverse(std::span(chain).subspan(y * size.width, size.width));
  }
  return chain;
}

std::uint32_t load_budget(const FirmwareSettings& settings) {
  const std::uint64_t spare = settings.max_milliamps - idle_milliamps * settings.size.cells();
  return std::min<std::uint64_t>(spare * 255 / settings.channel_milliamps, 255 * settings.size.cells());
}

std::uint32_t milliamps(const FirmwareSettings& settings, std::span<const std::uint8_t> frame) {
  const std::uint64_t sum = std::accumulate(frame.begin(), frame.end(), std::uint64_t{0});
  return (sum * settings.channel_milliamps + 254) / 255 + idle_milliamps * settings.size.cells();
}

std::vector<std::uint8_t> frame_bytes(const FirmwareSettings& settings, const Board& before,
                                      const Board& after, std::uint8_t phase, std::uint8_t knob) {
  const Board shown = faded_board(before, after, phase, settings.phases);
  std::vector<Shade> shades;
  shades.reserve(settings.chain.size());
  std::uint32_t load = 0;
  for (const std::uint32_t cell : settings.chain) {
    shades.push_back(ramp(shown.heats[cell]));
    load += shades.back().red + shades.back().cool;
  }

  const Rgb gain = gains(knob, limited_brightness(load, load_budget(settings)));
  std::vector<std::uint8_t> bytes;
  for (const Shade shade : shades) {
    const Rgb colour = lit(shade, gain);
    const std::array levels = {colour.red, colour.green, colour.blue};
    for (const std::uint8_t channel : settings.channels) bytes.push_back(levels[channel]);
  }
  return bytes;
}

}  // namespace oddsmith::table
