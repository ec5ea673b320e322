// What an ensemble of threads did, in whole numbers: tallies of any ranges merge exactly, in any order.
#pragma once

#include <array>
#include <map>
#include <span>

#include "oddsmith/stats/distribution.h"
#include "oddsmith/stats/sighting.h"
#include "oddsmith/threads/outline.h"

namespace oddsmith::threads {

using stats::Sighting;

// What is counted only for a script. Each counts a thread at most once.
struct ScriptTally {
  using Stops = std::map<std::pair<int, std::uint32_t>, Sighting>;  // by verb and source

  std::vector<std::uint64_t> entered = {};  // by verb
  std::vector<std::uint64_t> reached = {};  // by source
  Stops deaths = {};
  Stops stalls = {};                        // loopyboobies that offered no choice
  std::vector<std::uint64_t> guesses = {};  // by external: those that used what it is guessed to give
  std::uint64_t guessed = 0;                // those that used any
  std::vector<std::uint64_t> entered_before_guess = {};
  std::vector<std::uint64_t> stopped_after_guess = {};  // as the outline's outcomes

  void merge(const ScriptTally& other);
  bool operator==(const ScriptTally&) const = default;
};

struct ThreadTally {
  static constexpr std::size_t steps_apart = 32;  // transitions are kept for each of these first steps
  // A loopybooby's group is the verbs of this many last events.
  static constexpr std::size_t loop_window = 32;
  static constexpr std::size_t most_loop_groups = 4096;

  // [s]: from event s, where event 0 is the start. The last element is all later steps together.
  using StepCounts = std::array<std::uint64_t, steps_apart + 2>;
  using VerbSet = std::vector<std::uint16_t>;
  struct FewestVerbsFirst {
    bool operator()(const VerbSet& a, const VerbSet& b) const {
      return a.size() != b.size() ? a.size() < b.size() : a < b;
    }
  };

  std::uint64_t threads = 0;
  std::vector<std::uint64_t>
      events;                     // by verb; a script that stops away from its last choice has one more there
  std::vector<Sighting> stopped;  // as the outline's outcomes
  std::vector<std::uint64_t> offered;  // by option, then by verb as a scene
  std::vector<std::uint64_t> chosen;   // likewise
  std::vector<std::uint64_t> lengths;  // by number of events, up to the longest
  std::map<std::pair<int, int>, StepCounts> transitions;
  Sighting loops;
  // Past most_loop_groups, the groups that sort last are dropped, which leaves the others' counts exact.
  std::map<VerbSet, Sighting, FewestVerbsFirst> loop_groups;
  std::vector<Sighting> faults;  // by source
  std::vector<stats::Distribution> measures;
  ScriptTally script;

  ThreadTally(const Outline& outline, std::size_t measure_count);

  void add_transitions(int from, int to, std::size_t step, std::uint64_t count);
  void add_lengths(std::size_t length, std::uint64_t count);
  void add_loops(std::span<const std::uint16_t> last_verbs, const Sighting& sighting);
  void merge(const ThreadTally& other);
  // Takes over its transitions, which in a large story are most of the memory, and copies none.
  void merge(ThreadTally&& other);
  // Whether it names only what there is, which a stored tally may not.
  bool is_sound(const Outline& outline) const;

  // By verb, for a step from 1 to steps_apart.
  std::vector<std::uint64_t> events_at(std::size_t step) const;
  // The loopyboobies that had the most events allowed.
  std::uint64_t cut_short() const;
  double mean_length() const;
  // The least length that this share of the threads does not exceed.
  std::size_t length_quantile(double share) const;

  // Those that happened, commonest first.
  std::vector<std::pair<Outcome, Sighting>> outcomes(const Outline& outline) const;

  bool operator==(const ThreadTally&) const = default;

 private:
  void add_loop_group(const VerbSet& verbs, const Sighting& sighting);
};

// Where a scene stands in `offered` and `chosen`.
inline std::size_t scene_id(const Outline& outline, int verb) { return outline.option_count + verb; }

template <class Tally>
void merge_into(std::vector<Tally>& total, const std::vector<Tally>& part) {
  for (std::size_t i = 0; i < part.size(); ++i) total[i].merge(part[i]);
}

template <class Counts>
void add_into(Counts& total, const Counts& part) {
  for (std::size_t i = 0; i < part.size(); ++i) total[i] += part[i];
}

}  // namespace oddsmith::threads
