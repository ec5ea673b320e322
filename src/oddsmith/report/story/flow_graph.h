// A threadtest as boxes and arrows. A large world is summed up by putting neighbouring verbs in one box,
// which keeps every count exact.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "oddsmith/threads/tally.h"

namespace oddsmith::report::html {

struct FlowBox {
  std::vector<int> verbs;  // the busiest first
  std::uint64_t events = 0;
  bool starts = false;  // every thread starts here
  // Threads that stop here, or that go round and round through here.
  std::uint64_t endings = 0;
  std::uint64_t killed = 0;
  std::uint64_t looping = 0;
  std::size_t depth = 0;  // how many steps back there is only one way to have come
};

struct FlowArrow {
  std::size_t from = 0;
  std::size_t to = 0;
  std::uint64_t count = 0;
  bool in_loop = false;
};

struct FlowGraph {
  std::uint64_t threads = 0;
  std::vector<FlowBox> boxes = {};     // in the story's order: an arrow leads back only within a cycle
  std::vector<FlowArrow> arrows = {};  // heaviest first
  // The threads, or the count of the heaviest arrow outside a loop if that is more.
  std::uint64_t full_weight = 1;

  // "65%" of the threads, or "2.5×" in each.
  std::string traffic_label(const FlowArrow& arrow) const;
  // From 0 to 1.
  double weight(const FlowArrow& arrow) const;
};

struct FlowLimits {
  std::size_t endings = SIZE_MAX;  // boxes of endings, at least 1
  std::size_t others = SIZE_MAX;   // likewise
};

// Of the verbs that happened.
FlowGraph flow_graph(const threads::Outline& outline, const threads::ThreadTally& tally,
                     FlowLimits most = {});

// Keeps the heaviest way into and out of each box, then the heaviest others up to `most`.
FlowGraph with_fewer_arrows(FlowGraph graph, std::size_t most);

// What a box says under its name.
struct FlowNote {
  enum class Kind { plain, ending, loopybooby, threadkiller };

  Kind kind = Kind::plain;
  std::string text;
};
// The gravest is last.
std::vector<FlowNote> notes_of(const FlowGraph& graph, const FlowBox& box);

}  // namespace oddsmith::report::html
