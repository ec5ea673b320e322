// Draws a flow graph.
#pragma once

#include "oddsmith/report/html/flow_graph.h"
#include "oddsmith/report/html/markup.h"

namespace oddsmith::report::html {

// Left to right where the screen has room for that, and otherwise top to bottom. Each is a complete SVG
// image.
Html flow_picture(const story::World& world, const FlowGraph& graph);

// For Graphviz, with every verb that happened and every transition.
std::string flow_dot(const story::World& world, const story::ThreadTally& tally);

}  // namespace oddsmith::report::html
