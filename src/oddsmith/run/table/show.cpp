#include "oddsmith/run/table/show.h"

#include <algorithm>

#include "oddsmith/base/error.h"
#include "oddsmith/io/board/board_file.h"

namespace oddsmith::run {
namespace {

// Whether so many heats, each `stride` cells after the last, count up from 0 or 1 as labels would.
bool counts_up(const table::Board& board, std::size_t length, std::size_t stride) {
  constexpr std::size_t shortest_telling = 4;
  if (length < shortest_telling) return false;
  // The first may be the corner between two runs of labels.
  const std::size_t second = board.heats[stride];
  for (std::size_t i = 1; i < length; ++i) {
    if (board.heats[i * stride] != second + i - 1) return false;
  }
  return second <= 2;
}

void refuse_labels(const table::Board& board, const std::string& file) {
  const auto [width, height] = board.size;
  const bool has_heading = counts_up(board, width, 1);
  if (!has_heading && !counts_up(board, height, width)) return;
  throw Error(Location{file},
              "the first {} counts up like labels. Remove it, or give --size {}x{} if it holds heats",
              has_heading ? "row" : "column", width, height);
}

}  // namespace

Options TableRequest::table_options(std::uint8_t most_frames_a_second) {
  look.frames_a_second = std::min(look.frames_a_second, most_frames_a_second);
  return {input("--from", "BOARD.csv", from, "Begin with these rows of heats"),
          board_options(),
          count("--start", start, "Which of the seed's random starts"),
          flag("--no-reseed", reseed, "Leave a dead or frozen board as it is", false),
          rule_options(rule),
          count("--knob", look.knob, "The colour of cool cells, from 0, blue, to 255, green"),
          count("--phases", look.phases, "Frames in the fade to each generation", 1),
          count("--fps", look.frames_a_second, "Frames a second", 1, most_frames_a_second),
          flag("--raw-colours", look.raw_colours, "Show the LEDs' bytes, not corrected for a screen")};
}

table::RunRequest TableRequest::load_table(const Host& host) const {
  std::optional<table::Board> board;
  if (!from.empty()) board = io::read_board(host.open(from));
  if (board && !size) refuse_labels(*board, from);
  const table::Size settled = settled_size(board ? std::optional(board->size) : std::nullopt);
  return {settled, rule, start_cells, seed, start, std::move(board), reseed};
}

Options TableRunRequest::options() {
  return {count("--generations", generations, "Print the board after N generations")
              .by_default("100 in a pipe, or else watch it live"),
          table_options(255)};
}

TableRunResult perform(const TableRunRequest& request, const Host& host,
                       const std::function<void(table::Run&)>& watcher) {
  const table::RunRequest begun = request.load_table(host);
  parallel::Control control = host.control();
  if (watcher) control.progress = nullptr;
  table::Run run(begun, control);
  watcher ? watcher(run) : run.advance(request.generations.value_or(100));
  // Cancelling is how an endless show is meant to end.
  return {begun, run.result(), status_of(control.cancelled() && (request.generations || !watcher))};
}

Options TableRenderRequest::options() {
  return {count("--generations", generations, "Generations after the first"),
          count("--skip", skip, "Generations to run before the first"),
          count("--cell-pixels", cell_pixels, "The width of a hexagon", 2, 256)
              .by_default("24, less on large boards"),
          table_options(table::max_gif_frames_a_second)};
}

TableRenderResult perform(const TableRenderRequest& request, const Host& host) {
  const table::RunRequest begun = request.load_table(host);
  const std::uint32_t longer_side = std::max(begun.size.width, begun.size.height);
  TableRenderResult result = {table::Run(begun),
                              request.cell_pixels.value_or(std::clamp(800 / longer_side, 2U, 24U))};
  result.run.advance(request.skip);
  return result;
}

}  // namespace oddsmith::run
