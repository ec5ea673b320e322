// The LED table as it looks: in a terminal, and as an animated GIF.
#pragma once

#include <cstdint>
#include <string>

#include "oddsmith/table/run.h"

namespace oddsmith::report {

// Lines with 24-bit colour codes, the last without a newline. Cells shrink to fit the space, and then the
// board is cut off at the right and below.
std::string terminal_picture(const table::Board& board, const table::Look& look, std::size_t columns,
                             std::size_t lines);

inline constexpr std::uint32_t max_gif_side = 8192;
inline constexpr std::uint64_t max_gif_pixels = 4'000'000'000;  // in all frames
inline constexpr std::uint64_t max_gif_frames = 1'000'000;

// Fades in the run's board and then `generations` more, with hexagons `cell_pixels` wide.
// Throws Error if the GIF would be over the limits.
std::string table_gif(table::Run& run, std::uint64_t generations, const table::Look& look,
                      std::uint32_t cell_pixels);

}  // namespace oddsmith::report
