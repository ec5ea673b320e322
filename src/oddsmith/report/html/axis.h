// A plot's scales, with ticks at round numbers.
#pragma once

#include <string>
#include <vector>

namespace oddsmith::report::html {

struct Axis {
  struct Tick {
    double value = 0;
    std::string label;
  };

  std::string title;
  double low = 0;
  double high = 1;
  std::vector<Tick> ticks = {};
  bool is_logarithmic = false;

  // From 0 at `low` to 1 at `high`.
  double place(double value) const;
};

// These two widen the range to the ticks around it.
Axis number_axis(std::string title, double low, double high);
Axis share_axis(std::string title, double low, double high);
// For columns that stand on the whole numbers from `first` to `last`.
Axis whole_axis(std::string title, double first, double last);
// With ticks at powers of two.
Axis doubling_axis(std::string title, double low, double high);

}  // namespace oddsmith::report::html
