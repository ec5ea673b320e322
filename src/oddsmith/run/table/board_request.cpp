#include "oddsmith/run/table/board_request.h"

#include "oddsmith/base/error.h"
#include "oddsmith/run/ranges.h"

namespace oddsmith::run {
namespace {

std::uint32_t cell_count(double cells) {
  if (cells > table::max_cells) throw Error("{} is over the limit of {}", cells, table::max_cells);
  return static_cast<std::uint32_t>(cells);
}

table::Size parse_board_size(std::string_view given) {
  const std::size_t cross = given.find_first_of("xX");
  if (cross == given.npos) throw Error("'{}' is not a size such as 15x10", given);
  const table::Size size{cell_count(parse_count(given.substr(0, cross))),
                         cell_count(parse_count(given.substr(cross + 1)))};
  table::check_size(size);
  return size;
}

table::StartCells parse_start_cells(std::string_view given) {
  const Range range = parse_range(given, Numbers::whole);
  return {cell_count(range.low), cell_count(range.high)};
}

}  // namespace

Options rule_options(table::Rule& rule) {
  return {count("--shift", rule.shift, "A cell gains its hot neighbours' sum >> N", 0, table::max_shift),
          count("--hot", rule.hot, "The heat from which a cell warms its neighbours"),
          count("--explode", rule.explode, "The heat at which a cell explodes", 1)};
}

Options BoardRequest::board_options() {
  return {value("--size", "WxH", size, parse_board_size, "Columns and rows of hexagons").by_default("15x10"),
          value("--start-cells", "N:M", start_cells, parse_start_cells, "How many cells a start warms")
              .by_default("5:60 of every 150"),
          seed_option(seed)};
}

table::Size BoardRequest::settled_size(std::optional<table::Size> of_file) const {
  if (size && of_file && size != of_file)
    throw Error("--size is {}x{}, but the file holds {}x{}", size->width, size->height, of_file->width,
                of_file->height);
  return of_file.value_or(size.value_or(table::Size{}));
}

}  // namespace oddsmith::run
