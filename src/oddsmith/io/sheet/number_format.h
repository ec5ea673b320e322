// A workbook stores dates, times and percentages as plain numbers. Only a cell's format tells them apart.
#pragma once

#include <string>
#include <string_view>

namespace oddsmith::io {

class NumberFormat {
 public:
  NumberFormat() = default;
  // A code such as "yyyy-mm-dd", "0.0%" or "0 \"kg\"".
  explicit NumberFormat(std::string_view code);
  // One of the formats that a workbook names only by number.
  static NumberFormat built_in(int id);

  // Dates and times are in ISO form, and no number is rounded to the places shown.
  std::string text_of(std::string_view stored, bool counts_from_1904) const;

 private:
  enum class Kind { number, percentage, date, time };

  Kind kind_ = Kind::number;
  std::string before_;
  std::string after_;
};

}  // namespace oddsmith::io
