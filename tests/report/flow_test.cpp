#include <fmt/format.h>
#include <gmock/gmock.h>

#include <set>

#include "oddsmith/random/pcg32.h"
#include "oddsmith/report/html/layers.h"
#include "oddsmith/report/story/flow_graph.h"
#include "tests/story/worlds.h"

namespace oddsmith::report::html {
namespace {

// From v0, each verb leads to the next three. The threads that reach v20 die, and those that reach v30 loop.
story::Story ladder_story() {
  std::string text = "[contexts.start]\nverb = \"v0\"\n";
  for (int verb = 0; verb < 50; ++verb) {
    text += fmt::format("[verbs.v{}]\n", verb);
    const auto option = [&](int step) {
      return fmt::format("{{ verb = \"v{}\" }}", verb == 30 ? 30 : verb + step);
    };
    if (verb >= 47) {
      text += "ending = true\n";
    } else if (verb != 20) {
      text += fmt::format("[[verbs.v{}.roles]]\nchoose = \"uniform\"\noptions = [{}]\n", verb,
                          verb == 30 ? option(0) : option(1) + ", " + option(2) + ", " + option(3));
    }
  }
  return story::story_of(text, {.max_events = 100});
}

TEST(FlowGraph, EveryThreadThatEntersABoxLeavesItOrStopsThere) {
  const story::Story story = ladder_story();
  const threads::ThreadTally tally = story::threadtest(story, 1, {0, 3000});
  for (const FlowLimits limits : {FlowLimits(), {2, 12}, {1, 4}, {1, 1}}) {
    const FlowGraph graph = flow_graph(story.world, tally, limits);
    EXPECT_EQ(graph.boxes.size(), std::min<std::size_t>(limits.endings + limits.others, 50));
    std::vector<std::uint64_t> in(graph.boxes.size()), out(graph.boxes.size());
    for (const FlowArrow& arrow : graph.arrows) {
      EXPECT_LE(arrow.from, arrow.to) << "this world never turns back";
      in[arrow.to] += arrow.count;
      out[arrow.from] += arrow.count;
    }
    std::multiset<int> verbs;
    for (std::size_t i = 0; i < graph.boxes.size(); ++i) {
      const FlowBox& box = graph.boxes[i];
      EXPECT_EQ(in[i] + (box.starts ? 3000 : 0), out[i] + box.endings + box.killed + box.looping);
      verbs.insert(box.verbs.begin(), box.verbs.end());
    }
    EXPECT_EQ(verbs.size(), 50);
    EXPECT_EQ(std::set(verbs.begin(), verbs.end()).size(), 50);
  }
}

TEST(FlowGraph, FaultsKeepBoxesOfTheirOwnAndEveryBoxAWayIn) {
  const story::Story story = ladder_story();
  const threads::ThreadTally tally = story::threadtest(story, 1, {0, 3000});
  const FlowGraph graph = with_fewer_arrows(flow_graph(story.world, tally, {2, 8}), 0);
  std::vector<int> faulty;
  for (std::size_t i = 0; i < graph.boxes.size(); ++i) {
    const FlowBox& box = graph.boxes[i];
    if (box.killed + box.looping > 0) faulty.insert(faulty.end(), box.verbs.begin(), box.verbs.end());
    EXPECT_TRUE(box.starts || std::ranges::any_of(graph.arrows, [&](const FlowArrow& arrow) {
                  return arrow.to == i && arrow.from != i;
                }));
  }
  EXPECT_THAT(faulty, testing::UnorderedElementsAre(20, 30));
}

TEST(FlowGraph, ACardOfADeckSharesABoxWithItsOwnAnswers) {
  std::string text = "[contexts.start]\nverb = 'dawn'\n[verbs.dusk]\nending = true\n",
              deck = "{ verb = 'dusk' }";
  for (int card = 0; card < 10; ++card) {
    deck += fmt::format(", {{ verb = 'c{}' }}", card);
    text += fmt::format(
        "[[verbs.c{0}.roles]]\nchoose = 'uniform'\noptions = [{{ verb = 'c{0}_yes' }}, {{ verb = 'c{0}_no' "
        "}}]\n"
        "[[verbs.c{0}_yes.roles]]\noptions = [{{ verb = 'dawn' }}]\n"
        "[[verbs.c{0}_no.roles]]\noptions = [{{ verb = 'dawn' }}]\n",
        card);
  }
  const story::Story story =
      story::story_of(text + "[[verbs.dawn.roles]]\nchoose = 'uniform'\noptions = [" + deck + "]\n");
  const FlowGraph graph = flow_graph(story.world, story::threadtest(story, 1, {0, 3000}), {1, 8});
  EXPECT_EQ(graph.boxes.size(), 9);
  for (const FlowArrow& arrow : graph.arrows)
    EXPECT_TRUE(arrow.from == 0 || arrow.to == 0) << "every arrow is to or from dawn";
}

// A step of a route, straight or bent, stays within the box of its ends.
void expect_no_edge_under_a_label(const std::vector<LayerEdge>& edges) {
  for (const LayerEdge& labelled : edges) {
    const Spot centre = labelled.label, size = labelled.label_size;
    for (const LayerEdge& edge : edges) {
      for (std::size_t i = 1; &edge != &labelled && i < edge.route.size(); ++i) {
        const Spot from = edge.route[i - 1], to = edge.route[i];
        const double room_along =
            std::abs(from.along + to.along - 2 * centre.along) - (to.along - from.along);
        const double room_across =
            std::abs(from.across + to.across - 2 * centre.across) - std::abs(to.across - from.across);
        EXPECT_TRUE(room_along > size.along - 1e-6 || room_across > size.across + edge.thickness);
      }
    }
  }
}

TEST(Layers, NoNodeOrLabelTouchesAnotherAndEdgesJoinTheirNodes) {
  Pcg32 generator(1);
  const auto below = [&](std::size_t limit) { return generator() % limit; };
  const auto some_size = [&] { return Spot{10.0 + below(90), 10.0 + below(90)}; };
  for (int round = 0; round < 30; ++round) {
    std::vector<LayerNode> nodes(1 + below(20));
    std::vector<LayerEdge> edges;
    for (std::size_t i = 0; i < nodes.size(); ++i) {
      nodes[i].size = some_size();
      for (std::size_t count = i == 0 ? 0 : below(4); count > 0; --count)
        edges.push_back({below(i), i, 1.0 + below(30), some_size()});
    }
    const Spot whole = lay_out_in_layers(nodes, edges, {.nodes = 8, .lanes = 3, .bend = 16});
    std::vector<std::pair<Spot, Spot>> boxes;
    boxes.reserve(nodes.size() + edges.size());
    for (const LayerNode& node : nodes) boxes.emplace_back(node.centre, node.size);
    for (const LayerEdge& edge : edges) {
      boxes.emplace_back(edge.label, edge.label_size);
      const LayerNode &tail = nodes[edge.from], &head = nodes[edge.to];
      EXPECT_DOUBLE_EQ(edge.route.front().along, tail.centre.along + tail.size.along / 2);
      EXPECT_DOUBLE_EQ(edge.route.back().along, head.centre.along - head.size.along / 2);
      EXPECT_LT(std::abs(edge.route.back().across - head.centre.across) + edge.thickness / 2,
                head.size.across / 2);
    }
    expect_no_edge_under_a_label(edges);
    for (std::size_t i = 0; i < boxes.size(); ++i) {
      const auto& [centre, size] = boxes[i];
      EXPECT_LT(std::abs(centre.along - whole.along / 2) + size.along / 2, whole.along / 2);
      EXPECT_LT(std::abs(centre.across - whole.across / 2) + size.across / 2, whole.across / 2);
      for (std::size_t j = 0; j < i; ++j) {
        const auto& [other_centre, other_size] = boxes[j];
        EXPECT_TRUE(2 * std::abs(centre.along - other_centre.along) > size.along + other_size.along ||
                    2 * std::abs(centre.across - other_centre.across) > size.across + other_size.across);
      }
    }
  }
}

TEST(Layers, UntanglesWhatNeedNotCross) {
  std::vector<LayerNode> nodes(6, {{40, 40}});
  std::vector<LayerEdge> edges = {{0, 5}, {1, 3}, {2, 4}};
  lay_out_in_layers(nodes, edges, {.nodes = 8, .lanes = 3, .bend = 16});
  for (const LayerEdge& edge : edges)
    EXPECT_NEAR(nodes[edge.from].centre.across, nodes[edge.to].centre.across, 1);
}

}  // namespace
}  // namespace oddsmith::report::html
