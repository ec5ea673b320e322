#include "oddsmith/report/html/sweep.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "oddsmith/report/html/blocks.h"
#include "oddsmith/report/html/charts.h"
#include "oddsmith/report/html/plot.h"

namespace oddsmith::report::html {
namespace {

Figure figure_in(const SweptRun& run, const std::string& name) {
  const auto found = run.figures.find(name);
  return found == run.figures.end() ? Figure() : found->second;
}

SweptRun without(const SweptRun& run, std::size_t setting) {
  SweptRun others{run.settings};
  others.settings.erase(others.settings.begin() + static_cast<std::ptrdiff_t>(setting));
  return others;
}

// The figures that ever come highest, as many as there are colours. One with its own colour comes first.
std::vector<Key> leading_figures(const Sweep& sweep) {
  std::map<std::string, double> peaks, sums;
  for (const SweptRun& run : sweep.runs) {
    for (const auto& [name, figure] : run.figures) {
      peaks[name] = std::max(peaks[name], figure.value);
      sums[name] += figure.value;
    }
  }
  std::vector<Key> keys;
  keys.reserve(peaks.size());
  for (const auto& [name, peak] : peaks) keys.push_back({name, Colour::grey});
  std::ranges::stable_sort(keys, std::greater(),
                           [&](const Key& key) { return std::pair(peaks[key.name], sums[key.name]); });
  std::set<Colour> free;
  for (std::size_t i = 0; i < series_colours; ++i) free.insert(series_colour(i));
  for (Key& key : keys) {
    if (sweep.colours.contains(key.name) && free.erase(sweep.colours.at(key.name)) > 0)
      key.colour = sweep.colours.at(key.name);
  }
  for (Key& key : keys) {
    if (key.colour == Colour::grey && !free.empty()) key.colour = free.extract(free.begin()).value();
  }
  std::erase_if(keys, [](const Key& key) { return key.colour == Colour::grey; });
  return keys;
}

std::optional<std::size_t> most_varied_number(const Sweep& sweep) {
  std::optional<std::size_t> best;
  std::size_t most = 1;
  for (std::size_t i = 0; i < sweep.runs.front().settings.size(); ++i) {
    if (!std::ranges::all_of(sweep.runs,
                             [&](const SweptRun& run) { return run.settings[i].number.has_value(); }))
      continue;
    std::set<double> values;
    for (const SweptRun& run : sweep.runs) values.insert(*run.settings[i].number);
    if (values.size() > most) most = values.size(), best = i;
  }
  return best;
}

// All that these figures cover, with their intervals.
Figure span_of(const Sweep& sweep, const std::vector<Key>& keys) {
  Figure span{0, HUGE_VAL, -HUGE_VAL};
  for (const SweptRun& run : sweep.runs) {
    for (const Key& key : keys) {
      if (!run.figures.contains(key.name)) continue;
      span.low = std::min(span.low, run.figures.at(key.name).low);
      span.high = std::max(span.high, run.figures.at(key.name).high);
    }
  }
  return span;
}

Axis axis_for(const Sweep& sweep, const std::vector<Key>& keys) {
  const Figure span = span_of(sweep, keys);
  if (sweep.has_shares) return share_axis(sweep.quantity, 0, span.high);
  // With no band to show the noise, an axis that left out 0 would make a slope of it.
  const Figure first = figure_in(sweep.runs.front(), keys.front().name);
  return number_axis(sweep.quantity, first.low < first.high ? span.low : std::min(0.0, span.low), span.high);
}

Html curves_plot(const Sweep& sweep, std::vector<const SweptRun*> runs, std::size_t setting,
                 const std::vector<Key>& keys, const Axis& y) {
  constexpr std::size_t most_dots = 30;
  const auto x_of = [&](const SweptRun* run) { return *run->settings[setting].number; };
  std::ranges::stable_sort(runs, {}, x_of);
  std::vector<Series> series;
  for (const Key& key : keys) {
    Series line{sweep.has_shares ? key.name : "", Mark::line, key.colour};
    Series band{"", Mark::band, key.colour};
    for (const SweptRun* run : runs) {
      if (!sweep.has_shares && !run->figures.contains(key.name)) continue;
      const auto [value, low, high] = figure_in(*run, key.name);
      const std::string text = sweep.has_shares ? percent(value) : fmt::format("{:.6g}", value);
      line.data.push_back({x_of(run), value, 0, fmt::format("{} at {}: {}", key.name, run->label(), text)});
      band.data.push_back({x_of(run), high, low});
    }
    series.insert(series.begin(), band);
    series.push_back(line);
    if (runs.size() <= most_dots) series.push_back({"", Mark::dots, key.colour, line.data});
  }
  const std::string& name = runs.front()->settings[setting].name;
  const bool is_whole =
      std::ranges::all_of(runs, [&](const SweptRun* run) { return std::floor(x_of(run)) == x_of(run); });
  return plot((is_whole ? whole_axis : number_axis)(name, x_of(runs.front()), x_of(runs.back())), y, series);
}

}  // namespace

std::string SweptRun::label() const {
  std::vector<std::string> parts;
  parts.reserve(settings.size());
  for (const Setting& setting : settings) parts.push_back(setting.name + " " + setting.text);
  return first_few(parts, parts.size());
}

bool SweptRun::differs_only_in_seed(const SweptRun& other) const {
  return std::ranges::any_of(settings, &Setting::is_seed) &&
         std::ranges::equal(settings, other.settings, [](const Setting& ours, const Setting& theirs) {
           return ours.is_seed() || ours.text == theirs.text;
         });
}

Html sweep_curves(const Sweep& sweep, const std::string& title) {
  constexpr std::size_t most_charts = 12;
  const std::optional<std::size_t> setting = most_varied_number(sweep);
  const std::vector<Key> keys = leading_figures(sweep);
  if (!setting || keys.empty()) return {};
  std::map<std::string, std::vector<const SweptRun*>> charts;
  std::vector<std::string> labels;
  for (const SweptRun& run : sweep.runs) {
    const SweptRun others = without(run, *setting);
    std::vector<const SweptRun*>& chart = charts[others.label()];
    if (chart.empty()) labels.push_back(others.label());
    chart.push_back(&run);
  }
  const Axis y = axis_for(sweep, keys);
  // Faults are often so rare that their curves lie along the floor.
  std::vector<Key> rare = keys;
  std::erase_if(
      rare, [&](const Key& key) { return !sweep.has_shares || span_of(sweep, {key}).high > y.high / 25; });
  const auto plots = [&](const std::vector<const SweptRun*>& runs) {
    Html all = curves_plot(sweep, runs, *setting, keys, y);
    if (rare.empty() || rare.size() == keys.size()) return all;
    Axis near = axis_for(sweep, rare);
    near.title += ", the rare ones enlarged";
    return all + curves_plot(sweep, runs, *setting, rare, near);
  };
  Html cards;
  for (std::size_t i = 0; i < std::min(labels.size(), most_charts); ++i) {
    cards +=
        card(title + (title.empty() || labels[i].empty() ? "" : ", ") + labels[i], plots(charts[labels[i]]),
             i + 1 == most_charts && labels.size() > most_charts
                 ? fmt::format("Left out: {}.", counted(labels.size() - most_charts, "more chart"))
                 : "");
  }
  return cards;
}

Html sweep_bars(const Sweep& sweep, std::size_t most_open) {
  constexpr std::size_t most_listed = 500;
  std::vector<Key> keys = leading_figures(sweep);
  std::vector<Bar> first, rest;
  bool has_others = false;
  for (std::size_t i = 0; i < std::min(sweep.runs.size(), most_listed); ++i) {
    const SweptRun& run = sweep.runs[i];
    Bar row{run.settings.empty() ? sweep.quantity : run.label(), {}, run.remark};
    double others = 1;
    for (const Key& key : keys) {
      const double share = figure_in(run, key.name).value;
      row.parts.push_back({share, key.colour, key.name + " " + percent(share)});
      others -= share;
    }
    if (others > 1e-9)
      row.parts.push_back({others, Colour::grey, "others " + percent(others)}), has_others = true;
    (i < most_open ? first : rest).push_back(row);
  }
  if (has_others) keys.push_back({"others", Colour::grey});
  return card(
      "", legend(keys) + bars(first) + folded(fmt::format("The next {}", rest.size()), bars(rest)),
      sweep.runs.size() > most_listed ? fmt::format("`--json` has all {}.", grouped(sweep.runs.size())) : "");
}

Html sweep_grid(const Sweep& sweep, const std::string& figure) {
  constexpr std::size_t most_grid_columns = 16, most_rows = 40;
  const std::optional<std::size_t> setting = most_varied_number(sweep);
  if (!setting) return {};
  std::map<double, std::string> columns;
  std::map<std::vector<std::optional<double>>, std::vector<const SweptRun*>> rows;
  for (const SweptRun& run : sweep.runs) {
    columns[*run.settings[*setting].number] = run.settings[*setting].text;
    std::vector<std::optional<double>> others;
    for (const Setting& other : without(run, *setting).settings) others.push_back(other.number);
    rows[others].push_back(&run);
  }
  if (columns.size() > most_grid_columns || rows.size() > most_rows || rows.size() < 2) return {};
  Grid grid{"", sweep.runs.front().settings[*setting].name};
  for (const auto& [number, text] : columns) grid.columns.push_back(text);
  for (const auto& [others, runs] : rows) {
    std::vector<Cell> cells(columns.size());
    for (const SweptRun* run : runs) {
      const double share = figure_in(*run, figure).value;
      cells[std::distance(columns.begin(), columns.find(*run->settings[*setting].number))] = {
          short_percent(share), share, Colour::sky, "", run->label()};
    }
    grid.rows.emplace_back(without(*runs.front(), *setting).label(), cells);
  }
  return shaded_grid(grid);
}

std::vector<Move> moves_of(const Sweep& sweep) {
  std::set<std::string> names;
  for (const SweptRun& run : sweep.runs) {
    for (const auto& [name, figure] : run.figures) names.insert(name);
  }
  std::vector<Move> moves;
  for (const std::string& name : names) {
    const auto value_in = [&](const SweptRun& run) { return figure_in(run, name).value; };
    const auto least = std::ranges::min_element(sweep.runs, {}, value_in),
               most = std::ranges::max_element(sweep.runs, {}, value_in);
    if (least->differs_only_in_seed(*most)) continue;
    const Figure below = figure_in(*least, name), above = figure_in(*most, name);
    // A share that is missing has no interval of its own, so the other's counts twice.
    if (above.low <= (least->figures.contains(name) ? below.high : above.value - above.low)) continue;
    const SweptRun &earlier = *std::min(least, most), &later = *std::max(least, most);
    moves.push_back({above.value - below.value,
                     fmt::format("{} goes from {} ({}) to {} ({})", name, percent(value_in(earlier)),
                                 earlier.label(), percent(value_in(later)), later.label())});
  }
  std::ranges::stable_sort(moves, std::greater(), &Move::width);
  return moves;
}

}  // namespace oddsmith::report::html
