#include "oddsmith/report/html/plot.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <numeric>

#include "oddsmith/report/html/blocks.h"

namespace oddsmith::report::html {
namespace {

// In pixels. page.css shows the ticks for a wide plot only from that width on.
constexpr double narrowest_plot = 150;
constexpr double wide_plot = 330;
constexpr double tick_letter = 7.5;

constexpr std::size_t most_columns = 100;

double widest_label(const Axis& axis) {
  std::size_t letters = 0;
  for (const Axis::Tick& tick : axis.ticks) letters = std::max(letters, display_width(tick.label));
  return tick_letter * static_cast<double>(letters);
}

std::vector<Fields> x_ticks(const Axis& x) {
  const double room = widest_label(x) + 6;
  std::vector<Fields> ticks;
  double last_wide = -1e9, last_narrow = -1e9;
  for (const auto& [value, label] : x.ticks) {
    const double place = x.place(value);
    if ((place - last_wide) * wide_plot < room) continue;
    last_wide = place;
    if ((place - last_narrow) * narrowest_plot >= room) last_narrow = place;
    ticks.push_back({{"at", 100 * place}, {"label", label}, {"needs_room", last_narrow != place}});
  }
  return ticks;
}

// In percent of the plot, from its top left corner.
struct Canvas {
  const Axis& x;
  const Axis& y;

  double across(double value) const { return 100 * std::clamp(x.place(value), 0.0, 1.0); }
  double down(double value) const { return 100 - 100 * std::clamp(y.place(value), 0.0, 1.0); }
  std::string point(double x_value, double y_value) const {
    return coordinate_text(across(x_value)) + "," + coordinate_text(down(y_value)) + " ";
  }
};

Fields series_fields(const Canvas& canvas, const Series& series, std::string_view shape) {
  std::vector<Fields> boxes, dots;
  std::string points, way_back;
  for (const auto& [x, y, base, tip] : series.data) {
    if (series.mark == Mark::columns || series.mark == Mark::ranges) {
      const double left = canvas.across(x - 0.4 * series.width), top = canvas.down(std::max(y, base));
      boxes.push_back({{"x", left},
                       {"y", top},
                       {"width", canvas.across(x + 0.4 * series.width) - left},
                       {"height", canvas.down(std::min(y, base)) - top},
                       {"tip", tip}});
    } else if (series.mark == Mark::dots) {
      dots.push_back({{"x", canvas.across(x)}, {"y", canvas.down(y)}, {"tip", tip}});
    } else {
      points += canvas.point(x, y);
      if (series.mark == Mark::band) way_back.insert(0, canvas.point(x, base));
    }
  }
  return {{"colour", colour_class(series.colour)},
          {"shape", shape},
          {"boxes", boxes},
          {"dots", dots},
          {"radius", series.dot_radius * (dots.size() > 40 ? 0.7 : 1)},
          {"points", points + way_back}};
}

}  // namespace

Html plot(const Axis& x, const Axis& y, const std::vector<Series>& series) {
  constexpr std::array shapes = {"block", "band", "band", "line", "dashed", "dots"};
  const Canvas canvas{x, y};
  std::vector<Key> keys;
  std::vector<Fields> layers, y_ticks;
  for (const Series& each : series) {
    if (each.data.empty()) continue;
    const std::string_view shape = shapes.at(static_cast<std::size_t>(each.mark));
    if (!each.name.empty()) keys.push_back({each.name, each.colour, shape});
    layers.push_back(series_fields(canvas, each, shape));
  }
  y_ticks.reserve(y.ticks.size());
  for (const auto& [value, label] : y.ticks)
    y_ticks.push_back({{"at", canvas.down(value)}, {"label", label}});
  return render("plot", {{"x_title", x.title},
                         {"y_title", y.title},
                         {"left", std::max(widest_label(y) + 10, widest_label(x) / 2)},
                         {"right", widest_label(x) / 2},
                         {"x_ticks", x_ticks(x)},
                         {"y_ticks", y_ticks},
                         {"layers", layers},
                         {"legend", legend(keys)}});
}

Series marker(std::string name, double x, const Axis& y) {
  return {std::move(name), Mark::dashed, Colour::ink, {{x, y.low}, {x, y.high}}};
}

double highest(const std::vector<Series>& series) {
  double most = 0;
  for (const Series& each : series) {
    for (const Datum& datum : each.data) most = std::max(most, datum.y);
  }
  return most;
}

std::string span_label(double first, double last) {
  return first == last ? fmt::format("{:.15g}", first) : fmt::format("{:.15g}–{:.15g}", first, last);
}

Series histogram(std::string name, double first, const std::vector<double>& shares) {
  const std::size_t step = (shares.size() + most_columns - 1) / most_columns;
  Series series{std::move(name), Mark::columns, Colour::blue, {}, static_cast<double>(step)};
  for (std::size_t i = 0; i < shares.size(); i += step) {
    const double share = std::reduce(&shares[i], shares.data() + std::min(i + step, shares.size()));
    const double low = first + static_cast<double>(i), high = low + series.width - 1;
    series.data.push_back({(low + high) / 2, share, 0, span_label(low, high) + ": " + percent(share)});
  }
  return series;
}

Html histogram_plot(std::string x_title, std::string y_title, const std::vector<Series>& histograms) {
  const Series& first = histograms.front();
  if (first.data.empty()) return {};
  const double reach = (first.width - 1) / 2;
  if (first.width > 1) y_title += fmt::format(", in steps of {:g}", first.width);
  return plot(whole_axis(std::move(x_title), first.data.front().x - reach, first.data.back().x + reach),
              share_axis(std::move(y_title), 0, highest(histograms)), histograms);
}

Html summary_plot(const stats::Summary& summary) {
  if (!(summary.lowest() < summary.highest())) return {};
  const std::vector<stats::Summary::Bin> bins = summary.histogram();
  const bool is_whole = summary.all_whole();
  const double shift = is_whole ? 0.5 : 0;
  Series columns{"", Mark::columns, Colour::blue, {}, bins.front().high - bins.front().low};
  for (const auto& [low, high, count] : bins) {
    const double share = static_cast<double>(count) / static_cast<double>(summary.count());
    columns.data.push_back(
        {(low + high) / 2 - shift, share, 0, span_label(low, high - 2 * shift) + ": " + percent(share)});
  }
  return plot((is_whole ? whole_axis : number_axis)("value", bins.front().low, bins.back().high - 2 * shift),
              share_axis("share", 0, highest({columns})), {columns});
}

}  // namespace oddsmith::report::html
