#include "oddsmith/report/story/flow_picture.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "oddsmith/report/html/blocks.h"
#include "oddsmith/report/html/layers.h"
#include "oddsmith/report/story/story_words.h"
#include "oddsmith/report/text/text.h"

namespace oddsmith::report::html {
namespace {

// In pixels. The fonts of flow.css are monospaced, so a text's width is known without a browser.
constexpr double name_letter = 8.6;
constexpr double note_letter = 7.3;
constexpr double line_height = 18;
constexpr double box_padding = 7;
constexpr double thickest_arrow = 36;
constexpr double arrowhead = 8;
constexpr double curl_reach = 24;

// How a drawing is shaped. page.css shows the first that there is and that suits the screen.
struct Shape {
  std::string_view name;
  bool is_sideways;
  std::size_t longest_line;
  Spacing spacing;
  double widest;  // that such a screen can show
};
constexpr Shape sideways = {"sideways", true, 18, {.nodes = 26, .lanes = 8, .bend = 20}, 1400};
constexpr Shape downward = {"downward", false, 18, {.nodes = 16, .lanes = 5, .bend = 16}, HUGE_VAL};
constexpr Shape slender = {"slender", false, 12, {.nodes = 8, .lanes = 3, .bend = 16}, 445};
constexpr Shape slender_sideways = {"slender", true, 12, {.nodes = 12, .lanes = 3, .bend = 14}, 445};

constexpr std::array note_classes = {"plain", "ending", "loopybooby", "threadkiller"};

double text_width(const std::string& text, double letter) {
  return letter * static_cast<double>(display_width(text));
}

// In at most three lines, which break after a separator if they can. A longer name loses its middle.
std::vector<std::string> name_lines(const std::string& name, std::size_t longest_line) {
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
  FlowDrawing(const threads::Outline& outline, FlowGraph graph, const Shape& shape)
      : outline_(outline), graph_(std::move(graph)), shape_(shape) {
    for (const FlowBox& box : graph_.boxes) {
      double width = 0, height = 0;
      for (const Line& line : lines_of(box)) {
        width = std::max(width, text_width(line.text, line.is_name ? name_letter : note_letter));
        height += line_height;
      }
      nodes_.push_back({turned({width + 2 * box_padding + 4, height + 2 * box_padding})});
    }
    for (const FlowArrow& arrow : graph_.arrows) {
      if (arrow.from == arrow.to) {
        nodes_[arrow.from].margin = curl_reach + label_size(arrow).across + 4;
      } else {
        edges_.push_back({std::min(arrow.from, arrow.to), std::max(arrow.from, arrow.to), thickness(arrow),
                          label_size(arrow)});
      }
    }
    size_ = turned(lay_out_in_layers(nodes_, edges_, shape.spacing));
  }

  double width() const { return size_.along; }
  bool fits() const { return width() <= shape_.widest; }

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
                           {"shape", shape_.name},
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
  Spot turned(Spot spot) const { return shape_.is_sideways ? spot : Spot{spot.across, spot.along}; }
  std::string point(double along, double across) const {
    const auto [x, y] = turned({along, across});
    return coordinate_text(x) + " " + coordinate_text(y) + " ";
  }

  double thickness(const FlowArrow& arrow) const {
    return std::max(1.25, thickest_arrow * graph_.weight(arrow));
  }
  Spot label_size(const FlowArrow& arrow) const {
    return turned({text_width(graph_.traffic_label(arrow), note_letter) + 6, line_height - 2});
  }
  std::string name_of(std::size_t box) const {
    return threads::verb_name(outline_, graph_.boxes[box].verbs[0]);
  }

  std::vector<Line> lines_of(const FlowBox& box) const {
    std::vector<Line> lines;
    for (const std::string& text :
         name_lines(threads::verb_name(outline_, box.verbs[0]), shape_.longest_line))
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
    const std::vector<std::string> names = verb_names(outline_, box.verbs);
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
    const auto [width, height] = turned(label_size(arrow));
    return {{"path", path},
            {"head", head},
            {"stroke", stroke},
            {"kind", arrow.in_loop           ? "loopybooby"
                     : target.endings > 0    ? "ending"
                     : only_dies             ? "threadkiller"
                     : arrow.from > arrow.to ? "back"
                                             : "plain"},
            {"label", graph_.traffic_label(arrow)},
            {"x", x - width / 2},
            {"y", y - height / 2},
            {"box_width", width},
            {"box_height", height},
            {"text_x", x},
            {"text_y", y + 4},
            {"tip", fmt::format("{} → {}: {}", name_of(arrow.from), name_of(arrow.to),
                                counted(arrow.count, "time"))}};
  }

  Fields edge_fields(const FlowArrow& arrow, const LayerEdge& edge) const {
    std::vector<Spot> route = edge.route;
    if (arrow.from > arrow.to) std::ranges::reverse(route);
    const Spot tip = route.back();
    const double neck = route.back().along -= arrow.from > arrow.to ? -arrowhead : arrowhead;
    std::string path;
    for (std::size_t i = 0; i < route.size(); i += 2) {
      const Spot &from = route[i], &to = route[i + 1];
      const double middle = (from.along + to.along) / 2;
      path += (i == 0 ? "M" : "L") + point(from.along, from.across) + "C" + point(middle, from.across) +
              point(middle, to.across) + point(to.along, to.across);
    }
    const double wing = edge.thickness * 0.55 + 3.5;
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

  const threads::Outline& outline_;
  FlowGraph graph_;
  const Shape& shape_;
  std::vector<LayerNode> nodes_;
  std::vector<LayerEdge> edges_;  // the graph's arrows, without those from a box to itself
  Spot size_;                     // turned
};

// The drawing of `shown`, with a word on what it leaves out of `graph`.
Html flow_frame(const FlowGraph& graph, const FlowGraph& shown, const Html& image, std::string_view screen,
                const Html& wider_image = {}) {
  std::string caption;
  if (std::ranges::any_of(graph.boxes, [](const FlowBox& box) { return box.verbs.size() > 1; })) {
    caption = "A dashed box stands for several places in the story. ";
  }
  if (const std::size_t hidden = graph.arrows.size() - shown.arrows.size(); hidden > 0) {
    caption += fmt::format("Left out: {}. ", counted(hidden, "lighter arrow"));
  }
  return render("flow_frame",
                {{"screen", screen},
                 {"wider_image", wider_image},
                 {"image", image},
                 {"caption", prose(caption.empty() ? "" : caption + "`--dot` has everything.")}});
}

FlowGraph with_legible_arrows(const FlowGraph& graph) {
  return with_fewer_arrows(graph, std::max<std::size_t>(30, graph.boxes.size() * 7 / 4));
}

Html wide_frame(const threads::Outline& outline, const FlowGraph& graph, std::string_view screen) {
  const FlowGraph shown = with_legible_arrows(graph);
  const FlowDrawing across(outline, shown, sideways), down(outline, shown, downward);
  // A world that is more broad than deep is narrower sideways, on any screen.
  if (across.width() <= down.width()) return flow_frame(graph, shown, across.image(), screen);
  return flow_frame(graph, shown, down.image(), screen, across.fits() ? across.image() : Html());
}

// Sums the story up further and further until it fits a phone.
Html phone_frame(const threads::Outline& outline, const threads::ThreadTally& tally, FlowLimits limits) {
  FlowGraph graph = flow_graph(outline, tally, limits);
  FlowGraph shown = with_legible_arrows(graph);
  const auto drawing = [&] {
    const FlowDrawing down(outline, shown, slender), across(outline, shown, slender_sideways);
    return down.fits() || !across.fits() ? down : across;
  };
  for (const FlowLimits fewer : {limits, {3, 12}, {2, 9}, {2, 6}, {1, 4}, {1, 2}}) {
    if (drawing().fits()) break;
    graph = flow_graph(outline, tally, fewer);
    shown = with_fewer_arrows(graph, graph.boxes.size() * 5 / 4);
  }
  return flow_frame(graph, shown, drawing().image(), "on-phone");
}

}  // namespace

Html flow_diagrams(const threads::Outline& outline, const threads::ThreadTally& tally) {
  constexpr std::size_t most_at_a_glance = 25, most_drawn = 300;
  const FlowGraph whole = flow_graph(outline, tally);
  const bool is_large = whole.boxes.size() > most_at_a_glance;
  const FlowLimits limits = is_large ? FlowLimits{.endings = 6, .others = 12} : FlowLimits();
  Html overview = card("", wide_frame(outline, flow_graph(outline, tally, limits), "off-phone") +
                               phone_frame(outline, tally, limits));
  if (!is_large || whole.boxes.size() > most_drawn) return overview;
  return overview + folded("The diagram with a box for every " + std::string(outline.place_word()),
                           card("", wide_frame(outline, whole, "")));
}

}  // namespace oddsmith::report::html
