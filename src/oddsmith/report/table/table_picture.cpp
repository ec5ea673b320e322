#include "oddsmith/report/table/table_picture.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "oddsmith/base/error.h"
#include "oddsmith/report/table/gif.h"

namespace oddsmith::report {
namespace {

constexpr table::Rgb wall_colour{38, 38, 42};

// The ramp is flat from here on, which leaves room in a GIF's 256 colours for the walls.
constexpr std::uint8_t reddest_heat = 241;
constexpr std::uint8_t wall_index = reddest_heat + 1;
static_assert(table::ramp(reddest_heat).red == 255 && table::ramp(reddest_heat).cool == 0);

table::Rgb screen_colour(std::uint8_t heat, const table::Look& look) {
  const table::Rgb led = table::lit(table::ramp(heat), table::gains(look.knob, table::full_brightness));
  if (look.raw_colours) return led;
  // An LED's light follows its byte, but a screen's follows about the square.
  const auto encoded = [](std::uint8_t level) {
    return static_cast<std::uint8_t>(std::lround(std::sqrt(255.0 * level)));
  };
  return {encoded(led.red), encoded(led.green), encoded(led.blue)};
}

// Which cell each pixel shows. Hexagons stand on a point.
class HexagonMap {
 public:
  static constexpr std::int32_t wall = -1;

  HexagonMap(table::Size size, std::uint32_t cell_pixels)
      : size_(size),
        pitch_(cell_pixels),
        width_(std::ceil(pitch_ * (size.width + (size.height > 1 ? 0.5 : 0)))),
        height_(std::ceil(pitch_ * row_step * (size.height + 1.0 / 3))) {}

  std::uint32_t width() const { return width_; }
  std::uint32_t height() const { return height_; }

  std::vector<std::int32_t> cells() const {
    std::vector<std::int32_t> cells;
    cells.reserve(std::size_t{width_} * height_);
    for (std::uint32_t y = 0; y < height_; ++y) {
      for (std::uint32_t x = 0; x < width_; ++x)
        cells.push_back(cell_at((x + 0.5) / pitch_, (y + 0.5) / pitch_));
    }
    return cells;
  }

 private:
  static constexpr double row_step = std::numbers::sqrt3 / 2;

  // The point is in cell widths. Only the rows just above and below it can hold it.
  std::int32_t cell_at(double x, double y) const {
    const double reach = pitch_ < 8 ? 0.5 : 0.46;  // smaller cells have no room for walls
    const double rows_down = y / row_step - 2.0 / 3;
    for (const double row : {std::floor(rows_down), std::floor(rows_down) + 1}) {
      if (row < 0 || row >= size_.height) continue;
      const double along = x - std::fmod(row, 2) / 2;
      const double column = std::floor(along);
      const double across = std::abs(along - column - 0.5);
      const double slanted = across / 2 + std::abs(rows_down - row) * 0.75;
      if (column >= 0 && column < size_.width && std::max(across, slanted) <= reach) {
        return static_cast<std::int32_t>(row * size_.width + column);
      }
    }
    return wall;
  }

  table::Size size_;
  double pitch_;
  std::uint32_t width_;
  std::uint32_t height_;
};

std::vector<table::Rgb> screen_palette(const table::Look& look) {
  std::vector<table::Rgb> palette(wall_index + 1, wall_colour);
  for (std::uint8_t heat = 0; heat <= reddest_heat; ++heat) palette[heat] = screen_colour(heat, look);
  return palette;
}

std::vector<std::uint8_t> pixels_of(const table::Board& board, const std::vector<std::int32_t>& cells) {
  std::vector<std::uint8_t> pixels(cells.size());
  std::ranges::transform(cells, pixels.begin(), [heats = board.heats.data()](std::int32_t cell) {
    return cell == HexagonMap::wall ? wall_index : std::min(heats[cell], reddest_heat);
  });
  return pixels;
}

}  // namespace

std::string terminal_picture(const table::Board& board, const table::Look& look, std::size_t columns,
                             std::size_t lines) {
  const bool roomy =
      4 * std::size_t{board.size.width} + 2 <= columns && 2 * std::size_t{board.size.height} <= lines;
  const std::vector<std::string_view> glyphs =
      roomy ? std::vector<std::string_view>{"▟█▙ ", "▜█▛ "} : std::vector<std::string_view>{"██"};
  const std::size_t cell_columns = roomy ? 4 : 2;
  const std::size_t width =
      std::min<std::size_t>(board.size.width, (std::max<std::size_t>(columns, 1) - 1) / cell_columns);
  const std::size_t height = std::min<std::size_t>(board.size.height, lines);

  std::string text;
  for (std::size_t y = 0; y < height; ++y) {
    for (const std::string_view glyph : glyphs) {
      if (!text.empty()) text += '\n';
      text.append(y % 2 * cell_columns / 2, ' ');
      for (std::size_t x = 0; x < width; ++x) {
        const table::Rgb colour = screen_colour(board.row(y)[x], look);
        text += fmt::format("\033[38;2;{};{};{}m{}", colour.red, colour.green, colour.blue, glyph);
      }
      text += "\033[0m\033[K";
    }
  }
  return text;
}

std::string table_gif(table::Run& run, std::uint64_t generations, const table::Look& look,
                      std::uint32_t cell_pixels) {
  table::Board after = run.board();
  const HexagonMap map(after.size, cell_pixels);
  const double frames = (static_cast<double>(generations) + 1) * look.phases;
  if (std::max(map.width(), map.height()) > max_gif_side || frames > max_gif_frames ||
      frames * map.width() * map.height() > max_gif_pixels) {
    throw Error(
        "{:.0f} frames of {} x {} pixels are over the limits of {} frames, {} pixels a side and {} in all; "
        "lower --generations, --phases or --cell-pixels",
        frames, map.width(), map.height(), max_gif_frames, max_gif_side, max_gif_pixels);
  }

  GifWriter gif(static_cast<int>(map.width()), static_cast<int>(map.height()), screen_palette(look));
  const std::vector<std::int32_t> cells = map.cells();
  // Delays are whole hundredths of a second, so they take turns to keep the rate.
  const auto start_of = [&](std::uint64_t frame) {
    return static_cast<int>(frame * 100 / look.frames_a_second);
  };
  std::uint64_t frame = 0;
  table::Board before(after.size);
  for (std::uint64_t generation = 0; generation <= generations; ++generation) {
    if (generation != 0) {
      run.advance(1);
      before = std::exchange(after, run.board());
    }
    for (unsigned phase = 1; phase <= look.phases; ++phase, ++frame)
      gif.add(pixels_of(table::faded_board(before, after, phase, look.phases), cells),
              start_of(frame + 1) - start_of(frame));
  }
  return gif.finish();
}

}  // namespace oddsmith::report
