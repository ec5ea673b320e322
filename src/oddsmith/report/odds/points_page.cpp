#include "oddsmith/report/odds/draws.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "oddsmith/report/html/blocks.h"
#include "oddsmith/report/html/plot.h"

namespace oddsmith::report::html {
namespace {
namespace scattering {

using sampling::Point;

constexpr std::size_t most_drawn = 2000;
constexpr double picture_side = 1000;
constexpr double clump_spacing = 1.0 / 3;
constexpr std::array kind_titles = {"Plain random points", "Jittered points", "Poisson-disk points",
                                    "R2 points"};

// The part of the area that is drawn, from its corner.
struct Window {
  sampling::Area area;
  double spacing = 1;  // of as many points in a square grid
  bool is_whole = true;
};

// What is seen in the window.
struct Spread {
  std::string title;
  std::vector<Point> points = {};
  std::vector<double> nearest = {};  // each point's distance from its neighbour
  std::size_t clumped = 0;
  Point gap_centre = {};
  double gap_radius = 0;  // of the widest empty circle
};

double distance_to_nearest(const Point& from, const std::vector<Point>& points) {
  double least = HUGE_VAL;
  for (const Point& point : points) {
    const double dx = point.x - from.x, dy = point.y - from.y;
    if (&point != &from) least = std::min(least, dx * dx + dy * dy);
  }
  return std::sqrt(least);
}

Spread spread_of(odds::PointKind kind, const std::vector<Point>& points, const Window& window) {
  const auto [width, height] = window.area;
  Spread spread{kind_titles.at(static_cast<std::size_t>(kind))};
  for (const Point& point : points) {
    if (point.x <= width && point.y <= height && spread.points.size() < 4 * most_drawn)
      spread.points.push_back(point);
  }
  for (const Point& point : spread.points) {
    spread.nearest.push_back(distance_to_nearest(point, spread.points));
    spread.clumped += spread.nearest.back() < clump_spacing * window.spacing ? 1 : 0;
  }
  // The gap is the best of a grid of probes, several to a spacing.
  const double step = std::sqrt(width * height / 40'000);
  for (int column = 0; column * step < width; ++column) {
    for (int row = 0; row * step < height; ++row) {
      const Point probe{column * step, row * step};
      const double room = std::min({probe.x, width - probe.x, probe.y, height - probe.y});
      if (room <= spread.gap_radius) continue;
      const double radius = std::min(room, distance_to_nearest(probe, spread.points));
      if (radius > spread.gap_radius) spread.gap_centre = probe, spread.gap_radius = radius;
    }
  }
  return spread;
}

Html picture(const Spread& spread, const Window& window) {
  const double scale = picture_side / std::max(window.area.width, window.area.height);
  const double dot = std::clamp(0.27 * window.spacing * scale, 3.0, 18.0);
  std::string apart, clumped;
  for (std::size_t i = 0; i < spread.points.size(); ++i) {
    (spread.nearest[i] < clump_spacing * window.spacing ? clumped : apart) +=
        fmt::format("M{:.1f} {:.1f}h0", spread.points[i].x * scale, spread.points[i].y * scale);
  }
  const double width = window.area.width * scale, height = window.area.height * scale;
  return card(spread.title,
              render("scatter", {{"view", fmt::format("-12 -12 {:.1f} {:.1f}", width + 24, height + 24)},
                                 {"width", width},
                                 {"height", height},
                                 {"gap_x", spread.gap_centre.x * scale},
                                 {"gap_y", spread.gap_centre.y * scale},
                                 {"gap_radius", spread.gap_radius * scale},
                                 {"dot", dot},
                                 {"large_dot", 1.25 * dot},
                                 {"apart", apart},
                                 {"clumped", clumped}}));
}

Series distances(const Spread& spread, const Window& window, Mark mark, Colour colour) {
  constexpr std::size_t bins = 25;
  Series series{spread.title, mark, colour, {}, 1.5 * window.spacing / bins};
  for (std::size_t bin = 0; bin < bins; ++bin)
    series.data.push_back({(static_cast<double>(bin) + 0.5) * series.width});
  for (const double distance : spread.nearest) {
    series.data[static_cast<std::size_t>(std::min<double>(distance / series.width, bins - 1))].y +=
        1 / static_cast<double>(spread.nearest.size());
  }
  for (Datum& datum : series.data) datum.tip = percent(datum.y);
  return series;
}

}  // namespace scattering
}  // namespace

Page points_page(const odds::ScatterRequest& request, const std::vector<sampling::Point>& points) {
  using namespace scattering;
  const sampling::Area area = request.area;
  Page page{"points",
            kind_titles.at(static_cast<std::size_t>(request.kind)),
            fmt::format("{} in an area of {:g} × {:g}, seed {}", counted(points.size(), "point"), area.width,
                        area.height, request.seed),
            {request.seed}};
  if (points.size() < 2) {
    page.findings = {{Colour::grey, "Spread", "It takes two points to have a spread"}};
    return page;
  }
  const auto count = static_cast<double>(points.size());
  const double part = std::sqrt(std::min(1.0, most_drawn / count));
  const Window window{
      {area.width * part, area.height * part}, std::sqrt(area.width * area.height / count), part == 1};

  // The other kind needs to fill only the window.
  const bool is_plain = request.kind == odds::PointKind::plain;
  const odds::PointKind other_kind = is_plain ? odds::PointKind::poisson : odds::PointKind::plain;
  const Spread own = spread_of(request.kind, points, window);
  const Spread other = spread_of(other_kind,
                                 odds::scatter({other_kind, std::min(points.size(), most_drawn), request.seed,
                                                request.generator, window.area}),
                                 window);
  const Spread &plain = is_plain ? own : other, &even = is_plain ? other : own;

  const auto clumps = [](const Spread& spread) {
    return fmt::format("{} of {}", grouped(spread.clumped), grouped(spread.points.size()));
  };
  page.findings = {
      {own.clumped > 0 ? Colour::red : Colour::blue,
       "Clumps",
       fmt::format("{} points crowd a neighbour", clumps(own)),
       {fmt::format("{}: {}. Crowding is being nearer than {:.3g}, a third of a square grid's spacing.",
                    other.title, clumps(other), clump_spacing * window.spacing)}},
      {Colour::orange,
       "Gaps",
       fmt::format("The widest gap is about {:.2g} across", 2 * own.gap_radius),
       {fmt::format("{}: about {:.2g}.", other.title, 2 * other.gap_radius)}}};
  const std::vector<Series> nearest = {distances(even, window, Mark::columns, Colour::blue),
                                       distances(plain, window, Mark::line, Colour::orange)};
  page.sections = {
      {"Plain and even, side by side",
       std::string("The larger, red points crowd a neighbour, and the disc is the widest gap.") +
           (window.is_whole ? ""
                            : fmt::format(" The pictures and figures are of one corner, {:.3g} × {:.3g}.",
                                          window.area.width, window.area.height)),
       side_by_side(picture(plain, window) + picture(even, window))},
      {"How near the nearest neighbour is", "Even points keep their distance; plain ones come at any.",
       card("", plot(number_axis("distance", 0, 1.5 * window.spacing),
                     share_axis("share of points", 0, highest(nearest)), nearest))}};
  return page;
}

}  // namespace oddsmith::report::html
