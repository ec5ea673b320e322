#include "oddsmith/report/html/layers.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace oddsmith::report::html {
namespace {

constexpr double port_gap = 7;

constexpr double border = 8;

// A node, or an edge where it crosses a layer.
struct Slot {
  std::size_t layer = 0;
  Spot size;
  double margin = 0;
  bool is_node = false;
  std::array<std::vector<std::size_t>, 2> links = {};  // to the layer before, and to the one after
  double rank = 0;                                     // in its layer
  double across = 0;
};

// One step of an edge. Index 0 is its earlier end.
struct Link {
  std::array<std::size_t, 2> slots;
  double thickness = 1;
  std::array<double, 2> ports = {};  // from the slot's centre

  double pull() const { return 2 + thickness; }
};

class Layering {
 public:
  Layering(const std::vector<LayerNode>& nodes, const std::vector<LayerEdge>& edges, const Spacing& spacing)
      : spacing_(spacing), first_links_(edges.size()) {
    for (const LayerNode& node : nodes) slots_.push_back({0, node.size, node.margin, true});
    std::vector<const LayerEdge*> by_tail;
    by_tail.reserve(edges.size());
    for (const LayerEdge& edge : edges) by_tail.push_back(&edge);
    std::ranges::stable_sort(by_tail, {}, &LayerEdge::from);
    for (const LayerEdge* edge : by_tail) {
      slots_[edge->to].layer = std::max(slots_[edge->to].layer, slots_[edge->from].layer + 2);
    }
    for (std::size_t i = 0; i < edges.size(); ++i) first_links_[i] = add_steps(edges[i]);
    for (std::size_t i = 0; i < slots_.size(); ++i) {
      layers_.resize(std::max(layers_.size(), slots_[i].layer + 1));
      slots_[i].rank = static_cast<double>(layers_[slots_[i].layer].size());
      layers_[slots_[i].layer].push_back(i);
    }
  }

  // Sorts each layer by where its neighbours are, to and fro, and keeps the best order met.
  void untangle() {
    std::vector<std::vector<std::size_t>> best = layers_;
    double fewest = HUGE_VAL;
    for (std::size_t sweep = 0; sweep < 12; ++sweep) {
      const std::size_t side = sweep % 2;
      for (std::size_t i = 1; i < layers_.size(); ++i)
        sort_layer(side == 0 ? i : layers_.size() - 1 - i, side);
      for (std::vector<std::size_t>& layer : layers_) swap_neighbours(layer);
      if (const double now = crossings(); now < fewest) fewest = now, best = layers_;
    }
    layers_ = best;
    for (const std::vector<std::size_t>& layer : layers_) number(layer);
  }

  // Edges meet a node side by side, in the order of their other ends.
  void place_ports() {
    for (Slot& slot : slots_) {
      for (std::size_t side = 0; slot.is_node && side < 2; ++side) {
        std::vector<std::size_t>& links = slot.links[side];
        std::ranges::stable_sort(links, {}, [&](std::size_t link) { return far_rank(link, side); });
        double total = 0;
        for (const std::size_t link : links) total += links_[link].thickness + port_gap;
        slot.size.across = std::max(slot.size.across, total + port_gap);
        double start = -total / 2;
        for (const std::size_t link : links) {
          links_[link].ports[1 - side] = start + (links_[link].thickness + port_gap) / 2;
          start += links_[link].thickness + port_gap;
        }
      }
    }
  }

  void straighten() {
    for (std::size_t sweep = 0; sweep < 200; ++sweep) {
      for (std::size_t i = 0; i < layers_.size(); ++i)
        settle(layers_[sweep % 2 == 0 ? i : layers_.size() - 1 - i]);
    }
    for (const std::vector<std::size_t>& layer : layers_) level(layer);
  }

  Spot finish(std::vector<LayerNode>& nodes, std::vector<LayerEdge>& edges) {
    double low = HUGE_VAL, high = -HUGE_VAL;
    std::vector<double> depths(layers_.size());
    for (const Slot& slot : slots_) {
      low = std::min(low, slot.across - slot.size.across / 2 - slot.margin);
      high = std::max(high, slot.across + slot.size.across / 2);
      depths[slot.layer] = std::max(depths[slot.layer], slot.size.along);
    }
    for (Slot& slot : slots_) slot.across += border - low;
    const std::vector<double> gaps = gaps_after_layers();
    std::vector<double> middles;
    double end = border;
    for (std::size_t layer = 0; layer < depths.size(); ++layer) {
      middles.push_back(end + depths[layer] / 2);
      end += depths[layer] + gaps[layer];
    }
    for (std::size_t i = 0; i < nodes.size(); ++i) {
      nodes[i].size = {depths[slots_[i].layer], slots_[i].size.across};
      nodes[i].centre = {middles[slots_[i].layer], slots_[i].across};
    }
    for (std::size_t i = 0; i < edges.size(); ++i) {
      const std::size_t steps = slots_[edges[i].to].layer - slots_[edges[i].from].layer;
      for (std::size_t step = 0; step < steps; ++step) {
        const Link& link = links_[first_links_[i] + step];
        for (std::size_t side = 0; side < 2; ++side) {
          const std::size_t layer = slots_[link.slots[side]].layer;
          edges[i].route.push_back(
              {middles[layer] + (side == 0 ? 0.5 : -0.5) * depths[layer], across(link, side)});
        }
      }
      const Slot& label = slots_[links_[first_links_[i]].slots[1]];
      edges[i].label = {middles[label.layer], label.across};
    }
    return {end + border, high - low + 2 * border};
  }

 private:
  // Returns the first link. The label goes next to the earlier node.
  std::size_t add_steps(const LayerEdge& edge) {
    const std::size_t first_link = links_.size();
    for (std::size_t tail = edge.from; tail != edge.to;) {
      std::size_t head = edge.to;
      if (const std::size_t layer = slots_[tail].layer + 1; layer < slots_[head].layer) {
        const Spot label = tail == edge.from ? edge.label_size : Spot();
        head = slots_.size();
        slots_.push_back({layer, {label.along, std::max(label.across, edge.thickness)}});
      }
      slots_[tail].links[1].push_back(links_.size());
      slots_[head].links[0].push_back(links_.size());
      links_.push_back({{tail, head}, edge.thickness});
      tail = head;
    }
    return first_link;
  }

  double across(const Link& link, std::size_t side) const {
    return slots_[link.slots[side]].across + link.ports[side];
  }

  // A long edge keeps straight, and a label keeps level with the end where fewer edges meet.
  double stiffness(const Link& link) const {
    const Slot &tail = slots_[link.slots[0]], &head = slots_[link.slots[1]];
    if (!tail.is_node && !head.is_node) return 8 * link.pull();
    return link.pull() / static_cast<double>(tail.links[1].size() * head.links[0].size());
  }

  // An edge that moves far across, or is thick, needs a longer bend.
  std::vector<double> gaps_after_layers() const {
    std::vector<double> gaps(layers_.size());
    for (const Link& link : links_) {
      const double shift = std::abs(across(link, 1) - across(link, 0));
      const double wanted = spacing_.bend + 0.35 * shift + std::sqrt(shift * link.thickness);
      double& gap = gaps[slots_[link.slots[0]].layer];
      gap = std::max(gap, std::min(wanted, 8 * spacing_.bend));
    }
    return gaps;
  }

  double far_rank(std::size_t link, std::size_t side) const { return slots_[links_[link].slots[side]].rank; }

  void number(const std::vector<std::size_t>& layer) {
    for (std::size_t i = 0; i < layer.size(); ++i) slots_[layer[i]].rank = static_cast<double>(i);
  }

  // A slot without neighbours on that side keeps its place.
  void sort_layer(std::size_t index, std::size_t side) {
    std::vector<std::size_t>& layer = layers_[index];
    std::vector<std::pair<double, std::size_t>> moving;
    for (const std::size_t slot : layer) {
      double sum = 0;
      for (const std::size_t link : slots_[slot].links[side]) sum += far_rank(link, side);
      if (const std::size_t links = slots_[slot].links[side].size(); links > 0) {
        moving.emplace_back(sum / static_cast<double>(links) + 1e-6 * slots_[slot].rank, slot);
      }
    }
    std::ranges::sort(moving);
    auto next = moving.begin();
    for (std::size_t& slot : layer) {
      if (!slots_[slot].links[side].empty()) slot = next++->second;
    }
    number(layer);
  }

  // With `first` before `second`; thick edges count for more.
  double crossings(std::size_t first, std::size_t second, std::size_t side) const {
    double total = 0;
    for (const std::size_t a : slots_[first].links[side]) {
      for (const std::size_t b : slots_[second].links[side]) {
        if (far_rank(a, side) > far_rank(b, side)) total += links_[a].pull() + links_[b].pull();
      }
    }
    return total;
  }

  double crossings() const {
    double total = 0;
    for (const std::vector<std::size_t>& layer : layers_) {
      for (std::size_t second = 1; second < layer.size(); ++second) {
        for (std::size_t first = 0; first < second; ++first)
          total += crossings(layer[first], layer[second], 0);
      }
    }
    return total;
  }

  void swap_neighbours(std::vector<std::size_t>& layer) {
    for (std::size_t i = 1; i < layer.size(); ++i) {
      const std::size_t a = layer[i - 1], b = layer[i];
      if (crossings(b, a, 0) + crossings(b, a, 1) < crossings(a, b, 0) + crossings(a, b, 1)) {
        std::swap(layer[i - 1], layer[i]);
      }
    }
    number(layer);
  }

  // From its centre to halfway through the gap beside it.
  double reach(const Slot& slot) const {
    return (slot.size.across + (slot.is_node ? spacing_.nodes : spacing_.lanes)) / 2;
  }

  // Saves a bend wherever an edge has room to run level with its stiffer step, or else its other one.
  void level(const std::vector<std::size_t>& layer) {
    for (std::size_t i = 0; i < layer.size(); ++i) {
      Slot& slot = slots_[layer[i]];
      if (slot.is_node) continue;
      double low = -HUGE_VAL, high = HUGE_VAL;
      if (i > 0) low = slots_[layer[i - 1]].across + reach(slots_[layer[i - 1]]);
      if (i + 1 < layer.size()) {
        const Slot& next = slots_[layer[i + 1]];
        high = next.across - next.margin - reach(next);
      }
      const Link &before = links_[slot.links[0][0]], &after = links_[slot.links[1][0]];
      std::array places = {across(after, 1), across(before, 0)};
      if (stiffness(after) > stiffness(before)) std::swap(places[0], places[1]);
      for (const double place : places) {
        if (place >= low + reach(slot) && place <= high - reach(slot)) slot.across = place;
      }
    }
  }

  // Moves a layer's slots as near to their neighbours as their order and sizes allow: least squares, by
  // pooling adjacent violators.
  void settle(const std::vector<std::size_t>& layer) {
    struct Pool {
      double sum = 0;
      double pull = 0;
      std::size_t first = 0;
      double mean() const { return sum / pull; }
    };
    std::vector<Pool> pools;
    std::vector<double> packed;
    double end = 0;
    for (const std::size_t index : layer) {
      const Slot& slot = slots_[index];
      packed.push_back(end + slot.margin + reach(slot));
      end += slot.margin + 2 * reach(slot);
      Pool pool{1e-3 * (slot.across - packed.back()), 1e-3, packed.size() - 1};
      for (std::size_t side = 0; side < 2; ++side) {
        for (const std::size_t each : slot.links[side]) {
          const Link& link = links_[each];
          const Slot& other = slots_[link.slots[side]];
          const double pull = stiffness(link);
          pool.sum += pull * (other.across + link.ports[side] - link.ports[1 - side] - packed.back());
          pool.pull += pull;
        }
      }
      for (; !pools.empty() && pools.back().mean() > pool.mean(); pools.pop_back()) {
        pool = {pool.sum + pools.back().sum, pool.pull + pools.back().pull, pools.back().first};
      }
      pools.push_back(pool);
    }
    for (std::size_t i = layer.size(); i-- > 0;) {
      if (i < pools.back().first) pools.pop_back();
      slots_[layer[i]].across = packed[i] + pools.back().mean();
    }
  }

  Spacing spacing_;
  std::vector<Slot> slots_;  // the nodes first
  std::vector<Link> links_;
  std::vector<std::size_t> first_links_;  // by edge
  std::vector<std::vector<std::size_t>> layers_;
};

}  // namespace

Spot lay_out_in_layers(std::vector<LayerNode>& nodes, std::vector<LayerEdge>& edges, const Spacing& spacing) {
  Layering layering(nodes, edges, spacing);
  layering.untangle();
  layering.place_ports();
  layering.straighten();
  return layering.finish(nodes, edges);
}

}  // namespace oddsmith::report::html
