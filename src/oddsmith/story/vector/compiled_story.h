// A story as queues that threads wait in, each with its program, and the exits that lead from one to another.
// It does not refer to the story, so it serves any copy whose dials are within their bounds.
#pragma once

#include "oddsmith/story/vector/queues.h"
#include "oddsmith/story/vector/sight.h"
#include "oddsmith/story/vector/stations.h"

namespace oddsmith::story::vector {

// What runs over the threads of one queue. Stations of one shape may share it, and a thread's tag says which
// it is at.
struct Stage {
  std::vector<std::uint32_t> stations = {};
  formula::Program scoring = {};  // runs first, once for each actor, if the role goes to the keenest
  formula::Program choice = {};
  bool has_next_ticket = false;
  formula::Program consequences = {};  // of a watched role, so that its terms can be read before they change
  // If a strategy makes the choice: it runs just before that, and the stage has only one station.
  formula::Program look = {};
  SightPlan sight = {};
};

// What it means that a thread took an exit.
struct Passage {
  static constexpr int none = -1;

  int next_verb = none;
  int option = none;  // or scene, as a tally numbers them
};

struct CompiledStory {
  struct Needs {
    std::vector<Expr> kept = {};  // as for a Layout
    Dials dials = {};
    // Stations of one shape share a queue if there are this many. By default, as suits the story.
    std::optional<std::size_t> fewest_to_share = {};
    bool watches_roles = false;  // each station then has its own queue
  };

  Layout layout;
  AttemptSearch search;
  std::vector<Station> stations;  // the start, the verbs' in order, and the director
  std::vector<Exit> exits;
  std::vector<Passage> passages;  // by exit
  std::vector<Stage> stages;      // by queue, likewise; one more queue is for the threads that have stopped
  std::vector<float> fresh_row;   // what the start does not store; empty if it stores everything
  std::vector<formula::Program> measures;

  // For the selected SIMD target.
  CompiledStory(const Story& story, const Needs& needs);

  // A measure of the memory that it takes, and of the time that compiling it did.
  std::size_t size() const;

  static constexpr std::uint32_t start_queue = 0;
  std::uint32_t director_queue() const { return stop_queue() - 1; }
  std::uint32_t stop_queue() const { return static_cast<std::uint32_t>(stages.size()); }
};

}  // namespace oddsmith::story::vector
