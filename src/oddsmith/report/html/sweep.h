// The same figures at several settings, as curves and as bars.
#pragma once

#include <map>
#include <optional>

#include "oddsmith/report/html/markup.h"

namespace oddsmith::report::html {

struct Setting {
  std::string name;
  std::string text;
  std::optional<double> number;

  bool is_seed() const { return name == "seed" || name == "--seed"; }
};

struct Figure {
  double value = 0;
  double low = 0;  // of its 95% interval
  double high = 0;
};

struct SweptRun {
  std::vector<Setting> settings;               // the same names in every run of a sweep
  std::map<std::string, Figure> figures = {};  // a share that is missing is 0
  std::string remark = {};                     // what stands after its bar

  // "tiring 0.25, context old_grudge"
  std::string label() const;
  // Then whatever sets their figures apart is chance.
  bool differs_only_in_seed(const SweptRun& other) const;
};

struct Sweep {
  std::string quantity;  // "share of threads"
  bool has_shares = true;
  std::map<std::string, Colour> colours = {};  // for figures that have one of their own
  std::vector<SweptRun> runs = {};
};

// Against the number that takes most values, with a chart for each combination of the other settings. Empty
// if no number varies.
Html sweep_curves(const Sweep& sweep, const std::string& title = "");
// One share at every setting, where all are numbers. Empty if that would be too large, or a single row.
Html sweep_grid(const Sweep& sweep, const std::string& figure);
// A bar of shares for each run, in their order.
Html sweep_bars(const Sweep& sweep, std::size_t most_open);

// "flee goes from 6.80% (tiring 0) to 15.70% (tiring 0.25)", the widest move first.
struct Move {
  double width = 0;
  std::string sentence;
};
// Of the shares that differ between runs by more than their intervals, and not just between seeds.
std::vector<Move> moves_of(const Sweep& sweep);

}  // namespace oddsmith::report::html
