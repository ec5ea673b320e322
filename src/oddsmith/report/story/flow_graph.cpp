#include "oddsmith/report/story/flow_graph.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <ranges>
#include <set>

#include "oddsmith/report/html/blocks.h"
#include "oddsmith/report/text/text.h"

namespace oddsmith::report::html {
namespace {

using Neighbours = std::vector<std::vector<std::size_t>>;

// A box for the start and one for each verb, so box i is verb i - 1.
FlowGraph graph_of_all_verbs(const threads::Outline& outline, const threads::ThreadTally& tally) {
  FlowGraph graph{tally.threads};
  for (int verb = threads::start_verb; verb < outline.place_count(); ++verb) {
    graph.boxes.push_back({{verb}, verb == threads::start_verb ? tally.threads : tally.events[verb]});
  }
  for (std::size_t i = 0; i < outline.outcomes.size(); ++i) {
    FlowBox& box = graph.boxes[outline.outcomes[i].verb + 1];
    (outline.outcomes[i].kind == threads::Outcome::Kind::ending ? box.endings : box.killed) =
        tally.stopped[i].count;
  }
  for (const auto& [verbs, counts] : tally.transitions) {
    const std::uint64_t count = std::reduce(counts.begin(), counts.end());
    if (count == 0) continue;
    graph.arrows.push_back(
        {static_cast<std::size_t>(verbs.first + 1), static_cast<std::size_t>(verbs.second + 1), count});
  }
  std::ranges::stable_sort(graph.arrows, std::greater(), &FlowArrow::count);
  return graph;
}

// With no recursion, as a browser's stack is too small for the largest worlds.
void add_in_postorder(const Neighbours& next, std::size_t first, std::vector<bool>& seen,
                      std::vector<std::size_t>& order) {
  seen[first] = true;
  std::vector<std::pair<std::size_t, std::size_t>> path = {{first, 0}};  // a box, and its arrows so far
  while (!path.empty()) {
    auto& [box, followed] = path.back();
    if (followed == next[box].size()) {
      order.push_back(box);
      path.pop_back();
    } else if (const std::size_t other = next[box][followed++]; !seen[other]) {
      seen[other] = true;
      path.emplace_back(other, 0);
    }
  }
}

// The boxes that the start leads to. Cycles come in topological order (Kosaraju), and within each, what is
// nearer to the start comes first.
std::vector<std::size_t> story_order(const FlowGraph& graph) {
  const std::size_t size = graph.boxes.size();
  Neighbours next(size), previous(size);
  for (const FlowArrow& arrow : graph.arrows) {
    next[arrow.from].push_back(arrow.to);
    previous[arrow.to].push_back(arrow.from);
  }
  std::vector<std::size_t> nearness(size, size), queue = {0};
  for (std::size_t i = 0; i < queue.size(); ++i) {
    for (const std::size_t box : next[queue[i]]) {
      if (nearness[box] != size) continue;
      nearness[box] = queue.size();
      queue.push_back(box);
    }
  }
  std::vector<bool> seen(size);
  std::vector<std::size_t> finished, order;
  add_in_postorder(next, 0, seen, finished);
  seen.flip();
  for (const std::size_t root : finished | std::views::reverse) {
    if (seen[root]) continue;
    std::vector<std::size_t> cycle;
    add_in_postorder(previous, root, seen, cycle);
    std::ranges::sort(cycle, {}, [&](std::size_t box) { return nearness[box]; });
    order.insert(order.end(), cycle.begin(), cycle.end());
  }
  return order;
}

// A box that only one other leads to belongs to that one's family, as an encounter's options do. Puts each
// family together, with its depths set, and keeps the order otherwise.
std::vector<FlowBox> in_families(const FlowGraph& graph, const std::vector<std::size_t>& order) {
  Neighbours previous(graph.boxes.size()), children(graph.boxes.size());
  for (const FlowArrow& arrow : graph.arrows) {
    if (arrow.from != arrow.to) previous[arrow.to].push_back(arrow.from);
  }
  std::vector<std::pair<std::size_t, std::size_t>> waiting;  // a box and its depth; the last is next
  for (const std::size_t box : order | std::views::reverse) {
    if (previous[box].size() == 1) {
      children[previous[box][0]].push_back(box);
    } else {
      waiting.emplace_back(box, 0);
    }
  }
  std::vector<FlowBox> boxes;
  while (!waiting.empty()) {
    const auto [box, depth] = waiting.back();
    waiting.pop_back();
    boxes.emplace_back(graph.boxes[box]).depth = depth;
    for (const std::size_t child : children[box]) waiting.emplace_back(child, depth + 1);
  }
  return boxes;
}

// Whether a box and the next are neither parent and child, nor two whole families.
bool splits_family(const std::vector<FlowBox>& boxes, std::size_t index) {
  const std::size_t depth = boxes[index].depth, next = boxes[index + 1].depth;
  return next < depth || (next == depth && index + 2 < boxes.size() && boxes[index + 2].depth > next);
}

void join_with_next(std::vector<FlowBox>& boxes, std::size_t index) {
  FlowBox& box = boxes[index];
  const FlowBox& next = boxes[index + 1];
  box.verbs.insert(box.verbs.end(), next.verbs.begin(), next.verbs.end());
  box.events += next.events;
  box.endings += next.endings;
  box.killed += next.killed;
  box.looping += next.looping;
  box.depth = std::min(box.depth, next.depth);
  box.starts = box.starts || next.starts;
  boxes.erase(boxes.begin() + static_cast<std::ptrdiff_t>(index) + 1);
}

// Quiet verbs of one family are joined first, and those with a fault or the start last.
void join_quietest(std::vector<FlowBox>& boxes, std::size_t most, std::uint64_t threads) {
  const auto worth = [&](const FlowBox& box) {
    const auto verbs = static_cast<double>(box.verbs.size());
    const double faults = share_of(box.killed + box.looping, threads);
    const bool stands_apart = faults > 0 || box.starts || box.verbs[0] == threads::start_verb;
    return std::min(share_of(box.events, threads), verbs) + 0.05 * verbs +
           (stands_apart ? 1e4 * (1 + faults) : 0);
  };
  std::vector<double> worths(boxes.size());
  std::ranges::transform(boxes, worths.begin(), worth);
  const auto loss = [&](std::size_t i) {
    return (worths[i] + worths[i + 1]) * (splits_family(boxes, i) ? 8 : 1);
  };
  while (boxes.size() > most) {
    std::size_t best = 0;
    for (std::size_t i = 1; i + 1 < boxes.size(); ++i) {
      if (loss(i) < loss(best)) best = i;
    }
    join_with_next(boxes, best);
    worths.erase(worths.begin() + static_cast<std::ptrdiff_t>(best));
    worths[best] = worth(boxes[best]);
  }
}

// Sets each box's looping threads, and returns the loops that it is part of.
std::vector<std::set<std::size_t>> mark_loops(std::vector<FlowBox>& boxes,
                                              const std::vector<std::size_t>& box_of,
                                              const threads::ThreadTally& tally) {
  std::vector<std::set<std::size_t>> loops(boxes.size());
  for (FlowBox& box : boxes) box.looping = 0;
  std::size_t loop = 0;
  for (const auto& [verbs, sighting] : tally.loop_groups) {
    for (const std::uint16_t verb : verbs) {
      if (loops[box_of[verb + 1]].insert(loop).second) boxes[box_of[verb + 1]].looping += sighting.count;
    }
    ++loop;
  }
  return loops;
}

}  // namespace

std::string FlowGraph::traffic_label(const FlowArrow& arrow) const {
  const double times = share_of(arrow.count, threads);
  return times <= 1 ? short_percent(times) : fmt::format("{:.{}f}×", times, times < 10 ? 1 : 0);
}

double FlowGraph::weight(const FlowArrow& arrow) const {
  return std::min(1.0, share_of(arrow.count, full_weight));
}

FlowGraph flow_graph(const threads::Outline& outline, const threads::ThreadTally& tally, FlowLimits most) {
  FlowGraph all = graph_of_all_verbs(outline, tally);
  std::vector<std::size_t> box_of(all.boxes.size());
  std::iota(box_of.begin(), box_of.end(), 0);
  mark_loops(all.boxes, box_of, tally);
  const auto sole_opening = std::ranges::find_if(
      all.arrows, [&](const FlowArrow& arrow) { return arrow.from == 0 && arrow.count == tally.threads; });
  const bool has_start_box = sole_opening == all.arrows.end();
  if (!has_start_box) all.boxes[sole_opening->to].starts = true;

  // Choose the boxes.
  FlowGraph graph{tally.threads};
  std::vector<FlowBox> endings;
  for (const FlowBox& box : in_families(all, story_order(all))) {
    if (box.verbs[0] != threads::start_verb || has_start_box)
      (box.endings > 0 ? endings : graph.boxes).push_back(box);
  }
  std::ranges::stable_sort(endings, std::greater(), &FlowBox::endings);
  while (endings.size() > most.endings) join_with_next(endings, endings.size() - 2);
  join_quietest(graph.boxes, most.others, tally.threads);
  graph.boxes.insert(graph.boxes.end(), endings.begin(), endings.end());
  for (std::size_t i = 0; i < graph.boxes.size(); ++i) {
    std::ranges::stable_sort(graph.boxes[i].verbs, std::greater(),
                             [&](int verb) { return all.boxes[verb + 1].events; });
    for (const int verb : graph.boxes[i].verbs) box_of[verb + 1] = i;
  }

  // Add up the arrows between them.
  graph.full_weight = tally.threads;
  const auto loops = mark_loops(graph.boxes, box_of, tally);
  std::map<std::pair<std::size_t, std::size_t>, std::uint64_t> counts;
  for (const FlowArrow& arrow : all.arrows) {
    const std::size_t from = box_of[arrow.from], to = box_of[arrow.to];
    const bool is_inside_box = from == to && graph.boxes[from].verbs.size() > 1;
    if (!is_inside_box && (arrow.from > 0 || has_start_box)) counts[{from, to}] += arrow.count;
  }
  for (const auto& [ends, count] : counts) {
    const std::set<std::size_t>& at_head = loops[ends.second];
    const bool in_loop =
        std::ranges::any_of(loops[ends.first], [&](std::size_t loop) { return at_head.contains(loop); });
    graph.arrows.push_back({ends.first, ends.second, count, in_loop});
    if (!in_loop && ends.first != ends.second) graph.full_weight = std::max(graph.full_weight, count);
  }
  std::ranges::stable_sort(graph.arrows, std::greater(), &FlowArrow::count);
  return graph;
}

FlowGraph with_fewer_arrows(FlowGraph graph, std::size_t most) {
  std::vector<bool> is_kept, has_way_in(graph.boxes.size()), has_way_out(graph.boxes.size());
  for (const FlowArrow& arrow : graph.arrows) {
    const bool is_first_in = arrow.from < arrow.to && !has_way_in[arrow.to];
    const bool is_first_out = arrow.from != arrow.to && !has_way_out[arrow.from];
    if (is_first_in) has_way_in[arrow.to] = true;
    if (is_first_out) has_way_out[arrow.from] = true;
    is_kept.push_back(is_first_in || is_first_out);
  }
  std::size_t spare = most - std::min<std::size_t>(most, std::ranges::count(is_kept, true));
  std::vector<FlowArrow> kept;
  for (std::size_t i = 0; i < graph.arrows.size(); ++i) {
    if (!is_kept[i] && spare == 0) continue;
    if (!is_kept[i]) --spare;
    kept.push_back(graph.arrows[i]);
  }
  graph.arrows = std::move(kept);
  return graph;
}

std::vector<FlowNote> notes_of(const FlowGraph& graph, const FlowBox& box) {
  using enum FlowNote::Kind;
  std::vector<FlowNote> notes;
  const auto add = [&](FlowNote::Kind kind, std::string_view word, std::uint64_t threads) {
    if (threads > 0)
      notes.push_back({kind, fmt::format("{} {}", word, short_percent(share_of(threads, graph.threads)))});
  };
  if (box.verbs.size() > 1)
    notes.push_back({plain, fmt::format("and {} more", grouped(box.verbs.size() - 1))});
  if (box.starts) notes.push_back({plain, "start"});
  add(ending, "ending", box.endings);
  add(loopybooby, "loopybooby", box.looping);
  add(threadkiller, "threadkiller", box.killed);
  return notes;
}

}  // namespace oddsmith::report::html
