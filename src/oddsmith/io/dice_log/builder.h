// Turns the rows of a dice log into throws, once its layout is known.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "oddsmith/io/dice_log/layout.h"
#include "oddsmith/io/sheet/delimited.h"

namespace oddsmith::io {

class LogBuilder {
 public:
  LogBuilder(const LogHead& head, const LogOptions& options);

  void add(const Row& row);
  DiceLog finish() &&;

 private:
  // What a row must be like to be read at a glance. No row is, in a layout that needs more.
  struct Plain {
    std::size_t fewest_cells = 0, most_cells = 0;
    std::int64_t lowest = 0;
    std::size_t values = 0;
  };

  void add_any(const Row& row);
  void add_throw(const Row& row);
  void add_each_cell(const Row& row);
  void add_packed_cell(const Row& row, std::size_t group);
  void add_counts(const Row& row);
  void store(const Row& row, std::size_t total, std::size_t group);

  // Of the throw in this row, whose faces it leaves in faces_; nothing if the row was skipped.
  std::optional<std::size_t> total_in(const Row& row);
  // Of the throw in values_.
  std::size_t total_of_values(const Row& row);
  std::size_t checked_total(const Row& row, std::int64_t value) const;
  void check_written_sum(const Row& row, std::size_t total);
  std::size_t group_of(const Row& row);
  // For a cell that is no number: skips a row that is plainly not a throw, and refuses any other.
  void skip_or_refuse(const Row& row, std::string_view cell);
  void skip(std::string_view noun, std::string_view why, std::uint64_t line);

  void note_sorted_rolls();
  void drop_empty_groups();
  void pool_open_end();

  LogLayout layout_;
  Plain plain_;
  KeptRow header_;
  LogAsides asides_;
  DiceLog result_;
  bool has_fate_faces_;
  std::optional<std::size_t> unused_column_;  // the nameless one after the rolls, where a number is a slip
  std::map<std::string, std::size_t, std::less<>> group_by_spelling_;
  std::vector<std::int64_t> values_;
  std::vector<std::uint8_t> faces_;
  std::size_t table_rows_ = 0;
  std::size_t highest_listed_ = 0;
  std::optional<std::size_t> open_end_;
  std::uint64_t counted_ = 0;
  std::vector<std::uint64_t> wrong_sums_;  // their first lines
};

}  // namespace oddsmith::io
