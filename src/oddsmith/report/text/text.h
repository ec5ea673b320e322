// The pieces that every command's readable summary shares.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "oddsmith/base/printable.h"

namespace oddsmith::report {

// 1,234,567
std::string grouped(std::uint64_t count);

// "1 thread", "2,000 threads"
std::string counted(std::uint64_t count, std::string_view noun);

// 0 of nothing is 0.
double share_of(std::uint64_t count, std::uint64_t total);

// 64.70%, 0.0012%: a share that is not 0 or 1 never shows as 0% or 100%.
std::string percent(double share);

// "1 in 3,630", "1 in 2.6e+09", "never"
std::string one_in(double probability);

// `fraction` of `width` characters, in eighths of a character.
std::string bar(double fraction, int width);

// In the columns of a terminal, where an ideograph takes two.
std::size_t display_width(const std::string& text);

// "a, b and 3 more", made printable.
std::string first_few(const std::vector<std::string>& items, std::size_t most);

// Rows in aligned columns. `alignment` has an 'l' or an 'r' for each column. Cells are made printable.
class TextTable {
 public:
  explicit TextTable(std::string_view alignment, int indent = 2) : alignment_(alignment), indent_(indent) {}

  void add(std::vector<std::string> cells);
  std::string text() const;

  const std::string& alignment() const { return alignment_; }
  const std::vector<std::vector<std::string>>& rows() const { return rows_; }

 private:
  std::string alignment_;
  int indent_;
  std::vector<std::vector<std::string>> rows_;
};

}  // namespace oddsmith::report
