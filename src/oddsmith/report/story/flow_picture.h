// Draws a flow graph.
#pragma once

#include "oddsmith/report/html/markup.h"
#include "oddsmith/report/story/flow_graph.h"

namespace oddsmith::report::html {

// A card with the diagram in the shapes that suit each width of screen, each a complete SVG image. If it had
// to be summed up, the whole follows it, folded away.
Html flow_diagrams(const threads::Outline& outline, const threads::ThreadTally& tally);

// For Graphviz, with every verb that happened and every transition.
std::string flow_dot(const threads::Outline& outline, const threads::ThreadTally& tally);

}  // namespace oddsmith::report::html
