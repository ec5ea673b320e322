#include "oddsmith/story/exact/recency.h"

#include <algorithm>
#include <deque>

#include "oddsmith/story/rules.h"

namespace oddsmith::story::exact {
namespace {

constexpr int farthest_read = 255;

// By counter: the points whose own formulas read it.
std::vector<std::vector<int>> reading_points(Plan& plan, const Flow& flow) {
  std::vector<std::vector<int>> readers(plan.counters.size());
  for (int point = 0; point <= flow.director(); ++point) {
    const auto note = [&](const Usage& usage) {
      formula::visit(usage.rule.tree, [&](const Expr& node) {
        if (node.kind == Kind::since) readers[node.site].push_back(point);
      });
    };
    for_each_usage_at(plan.story, point, note);
    for (Rule& measure : plan.story.measures) {
      if (flow.may_stop[point]) note({measure});
    }
  }
  return readers;
}

// A verb's event comes before its formulas, and the director makes none.
std::vector<std::uint8_t> distances_to(const std::vector<int>& readers, const Flow& flow) {
  std::vector<std::uint8_t> distances(flow.exits.size(), farthest_read);
  std::deque<int> changed;
  const auto shorten = [&](int point, int after_it) {
    const int distance = after_it + (point == flow.director() ? 0 : 1);
    if (distance >= distances[point]) return;
    distances[point] = static_cast<std::uint8_t>(distance);
    changed.push_back(point);
  };
  for (const int point : readers) shorten(point, 0);
  for (; !changed.empty(); changed.pop_front()) {
    for (const int earlier : flow.entrances[changed.front()]) shorten(earlier, distances[changed.front()]);
  }
  return distances;
}

}  // namespace

std::vector<std::vector<std::uint8_t>> events_until_read(Plan& plan, const Flow& flow) {
  constexpr std::size_t most_bytes = 20'000'000;
  const std::vector<std::vector<int>> readers = reading_points(plan, flow);
  std::vector<std::vector<std::uint8_t>> distances(readers.size());
  std::size_t bytes = 0;
  for (std::size_t id = 0; id < readers.size() && bytes < most_bytes; ++id) {
    if (plan.counters[id].is_latest) distances[id] = distances_to(readers[id], flow);
    bytes += distances[id].size();
  }
  return distances;
}

bool drop_stale_counters(Plan& plan) {
  const std::vector<std::vector<std::uint8_t>> distances = events_until_read(plan, Flow(plan.story.world));
  std::vector<bool> is_stale(plan.counters.size());
  for (std::size_t id = 0; id < is_stale.size(); ++id) {
    const int verb = plan.counters[id].verb;
    if (distances[id].empty() || verb == who::any) continue;
    // The verb's own event is the first of its distance, and leaves the counter at 0.
    is_stale[id] = static_cast<float>(distances[id][verb] - 1) >= plan.caps[id] &&
                   std::ranges::count(plan.story.opening.history, verb, &Event::verb) == 0;
  }
  for_each_usage_and_measure(plan.story, [&](const Usage& usage) {
    formula::visit(usage.rule.tree, [&](Expr& node) {
      if (node.kind == Kind::since && is_stale[node.site])
        node = {.number = never, .precision = node.precision};
    });
  });
  return std::ranges::count(is_stale, true) > 0;
}

}  // namespace oddsmith::story::exact
