#include "tools/cli/table_flags.h"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "oddsmith/io/board_file.h"
#include "oddsmith/io/numbers.h"
#include "tools/cli/command.h"

namespace oddsmith::cli {
namespace {

const GroupRegistration table_group("table", "The LED table's automaton: watch it, draw it, compare rules");

std::uint32_t parse_cell_count(std::string_view text) {
  const std::uint64_t count = io::parse_count(text);
  if (count > table::max_cells)
    throw std::invalid_argument(fmt::format("{} is over the limit of {}", text, table::max_cells));
  return static_cast<std::uint32_t>(count);
}

table::Size parse_board_size(std::string_view text) {
  const std::size_t cross = text.find_first_of("xX");
  if (cross == std::string_view::npos)
    throw std::invalid_argument(fmt::format("'{}' is not a size such as 15x10", text));
  const table::Size size{parse_cell_count(text.substr(0, cross)), parse_cell_count(text.substr(cross + 1))};
  table::check_size(size);
  return size;
}

}  // namespace

std::uint8_t parse_table_byte(std::string_view text, std::uint8_t least, std::uint8_t most) {
  const std::uint64_t value = io::parse_count(text);
  if (value < least || value > most)
    throw std::invalid_argument(fmt::format("{} is not from {} to {}", text, least, most));
  return static_cast<std::uint8_t>(value);
}

void add_byte_flag(Flags& flags, std::string name, std::uint8_t& value, const std::string& help,
                   std::uint8_t least, std::uint8_t most) {
  flags.add(
      std::move(name), "N", fmt::format("{} (default {})", help, value),
      [&value, least, most](const std::string& given) { value = parse_table_byte(given, least, most); });
}

void add_rule_flags(Flags& flags, table::Rule& rule) {
  add_byte_flag(flags, "--shift", rule.shift, "A cell gains its hot neighbours' sum >> N", 0,
                table::max_shift);
  add_byte_flag(flags, "--hot", rule.hot, "The heat from which a cell warms its neighbours");
  add_byte_flag(flags, "--explode", rule.explode, "The heat at which a cell explodes", 1);
}

void BoardFlags::declare(Flags& flags) {
  flags.add("--size", "WxH", "Columns and rows of hexagons (default 15x10)",
            [this](const std::string& given) { size_ = parse_board_size(given); });
  flags.add("--start-cells", "N:M", "How many cells a start warms (default 5:60 of every 150)",
            [this](const std::string& given) {
              const std::size_t colon = given.find(':');
              start_cells_ = {parse_cell_count(given.substr(0, colon)),
                              parse_cell_count(given.substr(colon + 1))};
            });
  add_seed_flag(flags, seed_);
}

table::Size BoardFlags::size(std::optional<table::Size> of_file) const {
  if (size_ && of_file && size_ != of_file) {
    throw std::invalid_argument(fmt::format("--size is {}x{}, but the file holds {}x{}", size_->width,
                                            size_->height, of_file->width, of_file->height));
  }
  return of_file.value_or(size_.value_or(table::Size{}));
}

void TableRunFlags::declare(Flags& flags, std::uint8_t most_frames_a_second) {
  flags.text("--from", "BOARD.csv", from_, "Begin with these rows of heats");
  board_.declare(flags);
  flags.count("--start", start_, "Which of the seed's random starts");
  flags.on("--no-reseed", no_reseed_, "Leave a dead or frozen board as it is");
  add_rule_flags(flags, rule_);
  add_byte_flag(flags, "--knob", look_.knob, "The colour of cool cells, from 0, blue, to 255, green");
  add_byte_flag(flags, "--phases", look_.phases, "Frames in the fade to each generation", 1);
  look_.frames_a_second = std::min(look_.frames_a_second, most_frames_a_second);
  add_byte_flag(flags, "--fps", look_.frames_a_second, "Frames a second", 1, most_frames_a_second);
  flags.on("--raw-colours", look_.raw_colours, "Show the LEDs' bytes, not corrected for a screen");
}

table::RunRequest TableRunFlags::request() const {
  std::optional<table::Board> from;
  if (!from_.empty()) from = io::read_board(from_);
  const table::Size size = board_.size(from ? std::optional(from->size) : std::nullopt);
  return {size, rule_, board_.start_cells(), board_.seed(), start_, std::move(from), !no_reseed_};
}

}  // namespace oddsmith::cli
