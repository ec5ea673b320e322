#include <fmt/format.h>

#include <array>

#include "oddsmith/report/story/flow_picture.h"
#include "oddsmith/report/text/text.h"

namespace oddsmith::report::html {
namespace {

// Graphviz reads both backslash escapes and HTML entities in a label.
std::string dot_escaped(std::string_view text) {
  std::string escaped;
  for (const char letter : printable(text)) {
    if (letter == '"' || letter == '\\') escaped += '\\';
    escaped += letter;
    if (letter == '&') escaped += "amp;";
  }
  return escaped;
}

}  // namespace

std::string flow_dot(const threads::Outline& outline, const threads::ThreadTally& tally) {
  constexpr std::array looks = {"", R"(, fillcolor="#0072b2", fontcolor=white)",
                                R"(, fillcolor="#cc79a7", peripheries=2)",
                                R"(, fillcolor="#d55e00", fontcolor=white, shape=octagon, style=filled)"};
  std::string text = fmt::format(R"(digraph threadtest {{
  graph [label="{}", labelloc=t, fontname=Helvetica]
  node [shape=box, style="rounded,filled", fillcolor="#f1efe9", fontname=Helvetica]
  edge [color="#8a8f98", fontname=Helvetica, fontsize=11]
)",
                                 dot_escaped(outline.title));
  const FlowGraph graph = flow_graph(outline, tally);
  for (std::size_t i = 0; i < graph.boxes.size(); ++i) {
    std::string label = dot_escaped(threads::verb_name(outline, graph.boxes[i].verbs[0]));
    std::string_view look;
    for (const auto& [kind, note] : notes_of(graph, graph.boxes[i])) {
      label += "\\n" + note;
      look = looks.at(static_cast<std::size_t>(kind));
    }
    text += fmt::format("  v{} [label=\"{}\"{}]\n", i, label, look);
  }
  for (const FlowArrow& arrow : graph.arrows) {
    text += fmt::format("  v{} -> v{} [label=\" {}\", tooltip=\"{}\", penwidth={:.2f}{}]\n", arrow.from,
                        arrow.to, graph.traffic_label(arrow), counted(arrow.count, "time"),
                        0.7 + 6 * graph.weight(arrow), arrow.in_loop ? R"(, color="#cc79a7")" : "");
  }
  return text + "}\n";
}

}  // namespace oddsmith::report::html
