// Rows among the throws of a log that are plainly no throws: headings, ruled lines, remarks and totals.
#pragma once

#include <span>
#include <string_view>

#include "oddsmith/base/numbers.h"

namespace oddsmith::io {

struct LogAsides {
  bool has_headings = true;     // false where many rows look like one, as in "Round 5": those are the throws
  bool has_statistics = false;  // "Max" labels a statistic only where the first column holds no names

  // "heading" or "summary row"; empty for any other row.
  std::string_view kind_of(std::span<const std::string_view> cells) const;
  // Most rows, quickly.
  static bool is_surely_none(std::span<const std::string_view> cells) {
    const std::string_view label = cells.front();
    return label.empty() || (is_digit(label.front()) && label.size() < 8);
  }
};

}  // namespace oddsmith::io
