// The options that the table and firmware commands share.
#pragma once

#include "oddsmith/run/options.h"
#include "oddsmith/table/run.h"

namespace oddsmith::run {

Options rule_options(table::Rule& rule);

struct BoardRequest {
  std::optional<table::Size> size;
  std::optional<table::StartCells> start_cells;
  std::uint64_t seed = default_seed;

  Options board_options();
  // That of --size, or of a file that the command has read. Throws if they differ.
  table::Size settled_size(std::optional<table::Size> of_file = std::nullopt) const;
};

}  // namespace oddsmith::run
