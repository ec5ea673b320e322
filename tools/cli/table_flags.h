// The flags that the table and firmware commands share.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "oddsmith/report/table_picture.h"
#include "oddsmith/table/run.h"
#include "tools/cli/common_flags.h"

namespace oddsmith::cli {

std::uint8_t parse_table_byte(std::string_view text, std::uint8_t least, std::uint8_t most);

// Like Flags::count, for a byte.
void add_byte_flag(Flags& flags, std::string name, std::uint8_t& value, const std::string& help,
                   std::uint8_t least = 0, std::uint8_t most = 255);

// --shift, --hot and --explode.
void add_rule_flags(Flags& flags, table::Rule& rule);

// --size, --start-cells and --seed.
class BoardFlags {
 public:
  void declare(Flags& flags);

  // That of --size, or of a file that the command has read. Throws if they differ.
  table::Size size(std::optional<table::Size> of_file = std::nullopt) const;
  std::optional<table::StartCells> start_cells() const { return start_cells_; }
  std::uint64_t seed() const { return seed_; }

 private:
  std::optional<table::Size> size_;
  std::optional<table::StartCells> start_cells_;
  std::uint64_t seed_ = default_seed;
};

// All that `table run` and `table render` share.
class TableRunFlags {
 public:
  void declare(Flags& flags, std::uint8_t most_frames_a_second);

  // Reads the board file, if there is one.
  table::RunRequest request() const;
  const report::TableLook& look() const { return look_; }

 private:
  BoardFlags board_;
  table::Rule rule_;
  std::string from_;
  std::uint64_t start_ = 0;
  bool no_reseed_ = false;
  report::TableLook look_;
};

}  // namespace oddsmith::cli
