// Charts with two axes. They stretch to any width while their labels keep their size, and a narrow one shows
// fewer ticks.
#pragma once

#include "oddsmith/report/html/axis.h"
#include "oddsmith/report/html/markup.h"
#include "oddsmith/stats/summary.h"

namespace oddsmith::report::html {

struct Datum {
  double x = 0;
  double y = 0;
  double base = 0;  // where a column or a band starts
  std::string tip = {};
};

// A band joins its points, while ranges stand apart like columns.
enum class Mark { columns, ranges, band, line, dashed, dots };

struct Series {
  std::string name;  // for the legend, which leaves out a series without one
  Mark mark = Mark::line;
  Colour colour = Colour::blue;
  std::vector<Datum> data = {};
  double width = 1;  // of a column or a range, on the x axis
  double dot_radius = 4;
};

// Later series are drawn over earlier ones.
Html plot(const Axis& x, const Axis& y, const std::vector<Series>& series);

// A dashed upright line.
Series marker(std::string name, double x, const Axis& y);
double highest(const std::vector<Series>& series);

// "7", or "7–9"
std::string span_label(double first, double last);

// The shares of first, first + 1, and so on, with neighbours added up if there would be too many columns.
Series histogram(std::string name, double first, const std::vector<double>& shares);
// On axes that fit the first histogram.
Html histogram_plot(std::string x_title, std::string y_title, const std::vector<Series>& histograms);
// Empty if all the values are the same.
Html summary_plot(const stats::Summary& summary);

}  // namespace oddsmith::report::html
