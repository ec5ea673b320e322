#include "oddsmith/report/html/flow_picture.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "oddsmith/report/html/layers.h"
#include "oddsmith/report/story_words.h"
#include "oddsmith/report/text.h"

namespace oddsmith::report::html {
namespace {

// In pixels. The fonts of flow.css are monospaced, so a text's width is known without a browser.
constexpr double name_letter = 8.6;
constexpr double note_letter = 7.3;
constexpr double line_height = 18;
constexpr double box_padding = 7;
constexpr double thickest_arrow = 30;
constexpr double arrowhead = 8;
constexpr double curl_reach = 24;
constexpr double widest_sideways = 1400;

constexpr std::array note_classes = {"plain", "ending", "loopybooby", "threadkiller"};

double text_width(const std::string& text, double letter) {
  return letter * static_cast<double>(display_width(text));
}

// In at most three lines, which break after a separator if they can. A longer name loses its middle.
std::vector<std::string> name_lines(const std::string& name) {
  constexpr std::size_t longest_line = 18;
  std::vector<std::string> lines(1);
  for (const char byte : printable(name)) {
    const bool starts_letter = (byte & 0xC0) != 0x80;
    if (starts_letter && display_width(lines.back()) >= longest_line) {
      const std::size_t cut = lines.back().find_last_of(" _-/");
      const std::size_t kept = cut == std::string::npos || cut < 4 ? lines.back().size() : cut + 1;
      lines.push_back(lines.back().substr(kept));
      lines[lines.size() - 2].resize(kept);
    }
    lines.back() += byte;
  }
  if (lines.size() > 3) lines = {lines.front(), lines[1] + "…", lines.back()};
  return lines;
}

class FlowDrawing {
 public:
  FlowDrawing(const story::World& world, const FlowGraph& graph, bool is_sideways)
      : world_(world), graph_(graph), is_sideways_(is_sideways) {
    for (const FlowBox& box : graph.boxes) {
      double width = 0, height = 0;
      for (const Line& line : lines_of(box)) {
        width = std::max(width, text_width(line.text, line.is_name ? name_letter : note_letter));
        height += line_height;
      }
      nodes_.push_back({turned({width + 2 * box_padding + 4, height + 2 * box_padding})});
    }
    for (const FlowArrow& arrow : graph.arrows) {
      if (arrow.from == arrow.to) {
        nodes_[arrow.from].margin = curl_reach + label_size(arrow).across + 4;
      } else {
        edges_.push_back({std::min(arrow.from, arrow.to), std::max(arrow.from, arrow.to), thickness(arrow),
                          label_size(arrow)});
      }
    }
    size_ = turned(lay_out_in_layers(nodes_, edges_));
  }

  double width() const { return size_.along; }

  Html image() const {
    std::vector<Fields> boxes, arrows;
    boxes.reserve(nodes_.size());
    for (std::size_t i = 0; i < nodes_.size(); ++i) boxes.push_back(box_fields(graph_.boxes[i], nodes_[i]));
    auto edge = edges_.begin();
    arrows.reserve(graph_.arrows.size());
    for (const FlowArrow& arrow : graph_.arrows) {
      arrows.push_back(arrow.from == arrow.to ? curl_fields(arrow) : edge_fields(arrow, *edge++));
    }
    return render("flow", {{"style", style_sheet("flow")},
                           {"direction", is_sideways_ ? "sideways" : "downward"},
                           {"width", std::ceil(size_.along)},
                           {"height", std::ceil(size_.across)},
                           {"least_width", 0.7 * size_.along},
                           {"boxes", boxes},
                           {"arrows", arrows}});
  }

 private:
  struct Line {
    std::string text;
    bool is_name = false;
  };

  // Turns (along, across) into (x, y), and back.
  Spot turned(Spot spot) const { return is_sideways_ ? spot : Spot{spot.across, spot.along}; }
  std::string point(double along, double across) const {
    const auto [x, y] = turned({along, across});
    return coordinate_text(x) + " " + coordinate_text(y) + " ";
  }

  double thickness(const FlowArrow& arrow) const {
    return std::max(1.25, thickest_arrow * graph_.weight(arrow));
  }
  Spot label_size(const FlowArrow& arrow) const {
    return turned({text_width(graph_.traffic_label(arrow), note_letter) + 4, line_height - 3});
  }
  std::string name_of(std::size_t box) const { return story::verb_name(world_, graph_.boxes[box].verbs[0]); }

  std::vector<Line> lines_of(const FlowBox& box) const {
    std::vector<Line> lines;
    for (const std::string& text : name_lines(story::verb_name(world_, box.verbs[0])))
      lines.push_back({text, true});
    for (const FlowNote& note : notes_of(graph_, box)) lines.push_back({note.text});
    return lines;
  }

  Fields box_fields(const FlowBox& box, const LayerNode& node) const {
    const auto [x, y] = turned(node.centre);
    const auto [width, height] = turned(node.size);
    const std::vector<Line> lines = lines_of(box);
    std::vector<Fields> texts;
    double middle = y - line_height * static_cast<double>(lines.size() - 1) / 2;
    for (const auto& [text, is_name] : lines) {
      texts.push_back({{"text", text}, {"is_name", is_name}, {"text_x", x}, {"text_y", middle + 4.5}});
      middle += line_height;
    }
    std::vector<std::string> names;
    names.reserve(box.verbs.size());
    for (const int verb : box.verbs) names.push_back(story::verb_name(world_, verb));
    const std::vector<FlowNote> notes = notes_of(graph_, box);
    return {{"x", x - width / 2},
            {"y", y - height / 2},
            {"box_width", width},
            {"box_height", height},
            {"kind", note_classes.at(notes.empty() ? 0 : static_cast<std::size_t>(notes.back().kind))},
            {"is_group", box.verbs.size() > 1},
            {"tip", first_few(names, 40) + ": " + counted(box.events, "event")},
            {"lines", texts}};
  }

  Fields arrow_fields(const FlowArrow& arrow, const std::string& path, const std::string& head, double stroke,
                      Spot label) const {
    const FlowBox& target = graph_.boxes[arrow.to];
    const bool only_dies = target.killed == target.events;
    const auto [x, y] = turned(label);
    return {{"path", path},
            {"head", head},
            {"stroke", stroke},
            {"kind", arrow.in_loop        ? "loopybooby"
                     : target.endings > 0 ? "ending"
                     : only_dies          ? "threadkiller"
                                          : "plain"},
            {"label", graph_.traffic_label(arrow)},
            {"x", x},
            {"y", y + 4},
            {"tip", fmt::format("{} → {}: {}", name_of(arrow.from), name_of(arrow.to),
                                counted(arrow.count, "time"))}};
  }

  Fields edge_fields(const FlowArrow& arrow, const LayerEdge& edge) const {
    std::vector<Spot> route = edge.route;
    if (arrow.from > arrow.to) std::ranges::reverse(route);
    const Spot tip = route.back();
    const double neck = route.back().along -= arrow.from > arrow.to ? -arrowhead : arrowhead;
    // Level beside the boxes; among the labels, a slope that never overshoots.
    const auto slope = [&](std::size_t i) {
      if (i % 3 != 1) return 0.0;
      const double before = (route[i].across - route[i - 1].across) / (route[i].along - route[i - 1].along);
      const double after = (route[i + 1].across - route[i].across) / (route[i + 1].along - route[i].along);
      return before * after > 0 ? 3 * before * after / (before + after) : 0;
    };
    std::string path = "M" + point(route[0].along, route[0].across);
    for (std::size_t i = 1; i < route.size(); ++i) {
      const Spot &from = route[i - 1], &to = route[i];
      const double handle = (to.along - from.along) * 0.4;
      path += "C" + point(from.along + handle, from.across + handle * slope(i - 1)) +
              point(to.along - handle, to.across - handle * slope(i)) + point(to.along, to.across);
    }
    const double wing = edge.thickness / 2 + 3;
    const std::string head =
        point(neck, tip.across - wing) + point(tip.along, tip.across) + point(neck, tip.across + wing);
    return arrow_fields(arrow, path, head, edge.thickness, edge.label);
  }

  // An arrow from a box to itself.
  Fields curl_fields(const FlowArrow& arrow) const {
    const LayerNode& node = nodes_[arrow.from];
    const double middle = node.centre.along, side = node.centre.across - node.size.across / 2;
    const double stroke = std::min(thickness(arrow), 6.0), wing = stroke / 2 + 3;
    const double out = middle + 10, back = middle - 10, neck = side - arrowhead,
                 far = side - 1.15 * curl_reach;
    const std::string path = "M" + point(out, side) + "L" + point(out, neck) + "C" + point(out, far) +
                             point(back, far) + point(back, neck);
    const std::string head = point(back - wing, neck) + point(back, side) + point(back + wing, neck);
    return arrow_fields(arrow, path, head, stroke,
                        {middle, side - curl_reach - 4 - label_size(arrow).across / 2});
  }

  const story::World& world_;
  const FlowGraph& graph_;
  bool is_sideways_;
  std::vector<LayerNode> nodes_;
  std::vector<LayerEdge> edges_;  // the graph's arrows, without those from a box to itself
  Spot size_;                     // turned
};

}  // namespace

Html flow_picture(const story::World& world, const FlowGraph& graph) {
  const FlowDrawing sideways(world, graph, true);
  return render("flow_frame", {{"sideways", sideways.width() <= widest_sideways ? sideways.image() : Html()},
                               {"downward", FlowDrawing(world, graph, false).image()}});
}

}  // namespace oddsmith::report::html
