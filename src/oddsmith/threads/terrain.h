// What the search for a rare outcome needs of a story: threads that are cheap to copy, and clues to how near
// each has come.
#pragma once

#include <functional>
#include <memory>

#include "oddsmith/threads/expectation.h"

namespace oddsmith::threads {

// A thread between two steps. A step is an event in a world, and a draw or a choice in ink.
class Walker {
 public:
  struct Step {
    double odds = 1;  // how likely its draws are in true play, over how likely they were made
    double work = 0;  // counted, in units of about a nanosecond
  };

  virtual ~Walker() = default;

  // The copy goes on with the draws of thread `number`. It must stay on the same worker.
  virtual std::unique_ptr<Walker> copy(std::uint64_t number) const = 0;
  // Only until it has an outcome. `lean` is the share of steps that may be given over to unlikely draws.
  virtual Step step(double lean) = 0;
  // Likewise. One value for each clue.
  virtual void read(std::span<float> clues) = 0;

  std::optional<Outcome> outcome;
  std::uint32_t point = 0;  // where play goes on
};

// A number in the state that may tell how near the goal is.
struct Clue {
  enum class Tie { none, indirect, direct, given };  // to the conditions that guard the goal

  std::string name;
  Tie tie = Tie::none;
  bool is_flag = false;
};

// A condition in terms of clues, so that it can be said how far from true it is.
struct Guard {
  enum class Kind { all, any, less, at_most, greater, at_least, equal, unequal };

  Kind kind = Kind::all;
  std::size_t clue = 0;
  double bound = 0;
  std::vector<Guard> parts = {};  // of `all` and `any`

  // Leaves out the parts that say nothing, which are compounds with no parts of their own.
  static Guard of_parts(bool needs_all, std::vector<Guard> parts);
  bool is_compound() const { return kind <= Kind::any; }
  Guard negated() const;
  bool operator==(const Guard&) const = default;
};

struct Terrain {
  static constexpr std::size_t most_clues = 48, most_gates = 8;

  // A guard of several parts.
  struct Gate {
    std::string name;
    Clue::Tie tie;
    Guard guard;
  };
  // Begins the thread of this number. It serves one worker.
  using Starter = std::function<std::unique_ptr<Walker>(std::uint64_t number)>;

  std::function<Starter()> starter;
  std::vector<Clue> clues = {};
  std::vector<Gate> gates = {};
  std::vector<float> distances = {};  // by point: the fewest moves in the flow to the goal's place
  std::size_t walker_bytes = 1000;

  // Ignores a guard that is known or says no more than one clue does, and any past the limit.
  void add_gate(const std::string& name, Clue::Tie tie, const Guard& guard);
};

// By node: the fewest moves to one of `goals`, where `sources` lists the nodes that lead to each. A node that
// leads to none is one further than any other.
std::vector<float> distances_to(const std::vector<int>& goals, const std::vector<std::vector<int>>& sources);

}  // namespace oddsmith::threads
