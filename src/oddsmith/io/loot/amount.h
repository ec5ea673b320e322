// What one cell of a loot table says: a number, a stated chance, or faces of a die.
#pragma once

#include <optional>
#include <span>
#include <string_view>

namespace oddsmith::io::loot {

struct Amount {
  enum class Form {
    number,    // 70
    percent,   // 20%
    fraction,  // 1/4
    chance,    // 1 in 50, Always
    range,     // 01-50, 19+
    failed,    // NaN, #DIV/0!
  };

  Form form = Form::number;
  double value = 0;  // a share of 1 for a stated chance, and the first face of a range
  double last = 0;   // of a range
  double step = 0;   // what the last digit of a number or a percentage is worth

  bool is_stated() const { return form == Form::percent || form == Form::fraction || form == Form::chance; }
};

// What "1,500" and "1.500" mean.
enum class Decimals { point, comma, point_unless_comma, unknown };

// As the other cells of a column show it. Those who separate cells by semicolons may write 1.500 for 1500.
Decimals decimals_in(std::span<const std::string_view> cells, char separator);

// Nothing for text. Throws Error if the cell may hold decimals or thousands.
std::optional<Amount> amount_in(std::string_view cell, Decimals decimals = Decimals::point);

}  // namespace oddsmith::io::loot
