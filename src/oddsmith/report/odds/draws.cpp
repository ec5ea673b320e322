#include "oddsmith/report/odds/draws.h"

#include <fmt/compile.h>

#include <algorithm>
#include <array>
#include <iterator>

#include "oddsmith/odds/drops.h"
#include "oddsmith/report/json.h"
#include "oddsmith/report/odds/odds_prose.h"
#include "oddsmith/report/text/text.h"

namespace oddsmith::report {
namespace {

// The document up to the '[' of a last member that is an array.
std::string json_up_to_array(Json head, const char* key) {
  head[key] = Json::array();
  std::string text = json_text(head);
  return text.erase(text.rfind(']'));
}

void append_draw(std::string& text, const std::vector<std::string>& labels, double value) {
  if (labels.empty()) {
    fmt::format_to(std::back_inserter(text), FMT_COMPILE("{}"), value);
  } else {
    text += labels[static_cast<std::size_t>(value)];
  }
}

// How a draw of several items is written.
struct DropStyle {
  std::string_view open, joint, close, none, between;
};

void write_drops(const odds::DrawRequest& request, const std::vector<std::string>& labels,
                 const DropStyle& style, const TextSink& sink) {
  std::string text;
  std::string_view between;
  odds::draw_drops(request, [&](std::span<const std::size_t> drop) {
    text.append(std::exchange(between, style.between))
        .append(style.open)
        .append(drop.empty() ? style.none : "");
    for (std::string_view joint; const std::size_t item : drop)
      text.append(std::exchange(joint, style.joint)).append(labels[item]);
    text += style.close;
    if (text.size() >= 1 << 16) sink(std::exchange(text, {}));
  });
  sink(text);
}

std::vector<std::string> printable_item_names(const odds::SamplerSpec& sampler) {
  std::vector<std::string> names = sampler.item_names();
  for (std::string& name : names) name = printable(name);
  return names;
}

std::string braille_plot(sampling::Area area, const std::vector<sampling::Point>& points) {
  const double longer = std::max(area.width, area.height);
  const auto columns = std::max<std::size_t>(1, static_cast<std::size_t>(48 * area.width / longer));
  const auto rows = std::max<std::size_t>(1, static_cast<std::size_t>(24 * area.height / longer));
  constexpr std::array<unsigned, 8> dot_bits = {0x01, 0x08, 0x02, 0x10, 0x04, 0x20, 0x40, 0x80};
  std::vector<unsigned> cells(columns * rows);
  for (const sampling::Point& point : points) {
    const auto x = std::min(2 * columns - 1, static_cast<std::size_t>(point.x / area.width * 2 * columns));
    const auto y = std::min(4 * rows - 1, static_cast<std::size_t>(point.y / area.height * 4 * rows));
    cells[y / 4 * columns + x / 2] |= dot_bits[y % 4 * 2 + x % 2];
  }
  std::string text;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    if (i % columns == 0) text += "│";
    text += {'\xE2', static_cast<char>(0xA0 | cells[i] >> 6), static_cast<char>(0x80 | (cells[i] & 0x3F))};
    if (i % columns == columns - 1) text += "│\n";
  }
  return text;
}

}  // namespace

std::string draws_text(const odds::DrawRequest& request, const odds::DrawSummary& summary) {
  const std::vector<std::string> names = printable_item_names(request.sampler);
  std::string text = odds_prose::reading(request.sampler) +
                     fmt::format("{}, seed {}\n", counted(request.samples, "draw"), request.seed);
  if (request.samples == 0) return text;
  odds::DrawRequest opening = request;
  opening.samples = summary.first.size();
  if (request.sampler.are_separate_rolls) {
    opening.samples = std::min<std::uint64_t>(request.samples, 20);
    write_drops(opening, names, {"\n  ", " + ", "", "no drop", ""},
                [&](std::string_view drops) { text += drops; });
  }
  for (std::size_t i = 0; i < summary.first.size(); ++i) {
    text += i % 10 == 0 ? "\n  " : " ";
    append_draw(text, names, summary.first[i]);
  }
  text += request.samples > opening.samples ? " ...\n\n" : "\n\n";
  if (names.empty()) {
    return text + fmt::format("Mean {:.7g}, standard deviation {:.5g}, from {:.7g} to {:.7g}\n", summary.mean,
                              summary.sd, summary.least, summary.most);
  }
  const auto most = static_cast<double>(std::ranges::max(summary.items, {}, &odds::ItemTally::count).count);
  TextTable table("lrrlrr");
  table.add({"item", "count", "share", "", "longest drought", "longest streak"});
  for (std::size_t i = 0; i < names.size(); ++i) {
    const auto [count, drought, streak] = summary.items[i];
    if (count == 0 && names.size() > 100) continue;
    const auto drawn = static_cast<double>(count);
    table.add({names[i], grouped(count), percent(drawn / static_cast<double>(request.samples)),
               bar(drawn / most, 24), grouped(drought), grouped(streak)});
  }
  return text + table.text();
}

void write_draws_json(const odds::DrawRequest& request, const TextSink& sink) {
  Json head = json_document("sample");
  head["sampler"] = request.sampler.kind_name();
  head["seed"] = request.seed;
  head["generator"] = request.generator;
  if (!request.sampler.reading.empty()) head["reading"] = request.sampler.reading;
  std::vector<std::string> labels = request.sampler.item_names();
  for (std::string& label : labels) {
    label = json_text(label);
    label.pop_back();
  }
  std::string text = json_up_to_array(head, "draws");
  if (request.sampler.are_separate_rolls) {
    sink(text);
    write_drops(request, labels, {"[", ", ", "]", "", ", "}, sink);
    return sink("]\n}\n");
  }
  std::string_view separator;
  odds::draw(request, [&](std::span<const double> block) {
    for (const double value : block) append_draw(text += std::exchange(separator, ", "), labels, value);
    sink(text);
    text.clear();
  });
  sink(text + "]\n}\n");
}

void write_draw_lines(const odds::DrawRequest& request, const TextSink& sink) {
  const std::vector<std::string> names = printable_item_names(request.sampler);
  if (request.sampler.are_separate_rolls)
    return write_drops(request, names, {"", " + ", "\n", "no drop", ""}, sink);
  odds::draw(request, [&](std::span<const double> block) {
    std::string text;
    for (const double value : block) {
      append_draw(text, names, value);
      text += '\n';
    }
    sink(text);
  });
}

std::string points_text(const odds::ScatterRequest& request, const std::vector<sampling::Point>& points) {
  std::string text = fmt::format("{}, seed {}", counted(points.size(), "point"), request.seed);
  if (points.size() > 1)
    text += fmt::format("; the closest two are {:.4g} apart", odds::least_distance(points));
  return text + "\n" + braille_plot(request.area, points);
}

std::string points_json_text(const odds::ScatterRequest& request,
                             const std::vector<sampling::Point>& points) {
  Json head = json_document("points");
  head["kind"] = odds::point_kind_names.at(static_cast<std::size_t>(request.kind));
  head["seed"] = request.seed;
  head["generator"] = request.generator;
  std::string text = json_up_to_array(head, "points");
  std::string_view separator;
  for (const auto [x, y] : points) {
    fmt::format_to(std::back_inserter(text), "{}\n    [{}, {}]", std::exchange(separator, ","), x, y);
  }
  return text + "\n  ]\n}\n";
}

std::string points_csv(const std::vector<sampling::Point>& points) {
  std::string text = "x,y\n";
  for (const auto [x, y] : points) fmt::format_to(std::back_inserter(text), "{},{}\n", x, y);
  return text;
}

}  // namespace oddsmith::report
