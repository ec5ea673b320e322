// Lays a graph out in layers (Sugiyama, Tagawa and Toda, 1981). Between two layers of nodes lies a layer of
// labels, where each edge has room of its own, so no label can touch another or a node. Edges bend only
// between layers, so none passes under the label of another.
#pragma once

#include <cstddef>
#include <vector>

namespace oddsmith::report::html {

// Along the direction of the edges, and across it.
struct Spot {
  double along = 0;
  double across = 0;
};

struct LayerNode {
  Spot size;          // grows across, if its edges need more
  double margin = 0;  // kept free on its low side, across
  Spot centre = {};
};

struct LayerEdge {
  std::size_t from = 0;
  std::size_t to = 0;  // a later node
  double thickness = 1;
  Spot label_size = {};
  Spot label = {};
  // The two ends of each bend, from the side of one node to the side of the other. It is level between them.
  std::vector<Spot> route = {};
};

struct Spacing {
  double nodes = 0;  // between two in a layer
  double lanes = 0;  // likewise between edges
  double bend = 0;   // the least from one layer to the next
};

// Fills in the centres, labels and routes, and returns the size of the whole.
Spot lay_out_in_layers(std::vector<LayerNode>& nodes, std::vector<LayerEdge>& edges, const Spacing& spacing);

}  // namespace oddsmith::report::html
