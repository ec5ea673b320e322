// All that is known of what can happen in one story: from its outline, its threads and perhaps its exact
// odds.
#pragma once

#include <set>

#include "oddsmith/threads/diagnosis.h"

namespace oddsmith::threads {

// Something that may happen in a story, and how surely it does.
struct Feature {
  enum class Kind { ending, threadkiller, loop, fault, verb, option };
  enum class Standing {
    absent,      // the file does not have it
    cut_off,     // nothing leads there
    impossible,  // by the exact odds
    unseen,
    possible,  // by the exact odds, though unseen
    seen,
  };

  Kind kind = Kind::ending;
  std::string name = {};
  Standing standing = Standing::absent;
  Sighting sighting = {};  // a verb or an option has no example
  // The separate times that it was seen. One thread can repeat a fault, so there they are runs of threads.
  std::uint64_t witnesses = 0;
  std::optional<double> probability = {};
  Route route = {};
  int verb = start_verb;              // of an outcome
  std::optional<Source> source = {};  // of a fault, or of a loop that offers no choice
  ThreadTally::VerbSet group = {};    // of a loop: the largest of its groups, which has the example
};

class Evidence {
 public:
  // The story must outlive it.
  Evidence(const Playable& story, std::uint64_t seed, ThreadTally tally, std::optional<Solution> solution);

  // Of further threads.
  void add(ThreadTally&& run);

  const Outline& outline() const { return story_->outline(); }
  const ThreadTally& tally() const { return tally_; }
  const std::optional<Solution>& solution() const { return solution_; }

  // These are in the story's order, with all that have one name taken together.
  std::vector<Feature> outcomes() const;
  std::vector<Feature> verbs_and_options() const;
  Feature fault(std::size_t source) const;

  // Whether this group of loopyboobies is proven endless.
  bool is_trap(const ThreadTally::VerbSet& group) const { return traps_.contains(group); }
  // These replay the example.
  DeadEnd dead_end(const Feature& threadkiller) const;
  std::optional<Loop> loop(const Feature& loop) const;

 private:
  void count_fault_runs(const ThreadTally& run);
  Feature::Standing standing(int verb, std::uint64_t count, bool is_ruled_out) const;

  const Playable* story_;
  std::uint64_t seed_;
  ThreadTally tally_;
  std::optional<Solution> solution_;
  std::vector<bool> is_connected_;         // by verb
  std::vector<std::uint64_t> fault_runs_;  // by source
  std::set<ThreadTally::VerbSet> traps_;
};

}  // namespace oddsmith::threads
