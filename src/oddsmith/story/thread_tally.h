// What an ensemble of threads did, in whole numbers: tallies of any ranges merge exactly, in any order.
#pragma once

#include <array>
#include <map>
#include <span>

#include "oddsmith/formula/machine.h"
#include "oddsmith/stats/summary.h"
#include "oddsmith/story/story.h"

namespace oddsmith::story {

using formula::Sighting;

// Stands for a verb before the first event.
inline constexpr int start_verb = -1;

struct Outcome {
  enum class Kind { ending, threadkiller, loopybooby };

  Kind kind = Kind::ending;
  int verb = start_verb;  // the last one

  bool operator==(const Outcome&) const = default;
};

// An ending if the verb is one, else a threadkiller.
Outcome stopping_at(const World& world, int verb);
std::string_view kind_name(Outcome::Kind kind);
std::string verb_name(const World& world, int verb);
std::string outcome_name(const World& world, const Outcome& outcome);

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
  std::vector<std::uint64_t> events;   // by verb
  std::vector<Sighting> stopped;       // by last verb + 1: an ending if the verb is one, else a threadkiller
  std::vector<std::uint64_t> offered;  // by option, then by verb as a scene
  std::vector<std::uint64_t> chosen;   // likewise
  std::vector<std::uint64_t> lengths;  // by number of events, up to the longest
  std::map<std::pair<int, int>, StepCounts> transitions;
  Sighting loops;
  // Past most_loop_groups, the groups that sort last are dropped, which leaves the others' counts exact.
  std::map<VerbSet, Sighting, FewestVerbsFirst> loop_groups;
  std::vector<Sighting> faults;  // by source
  std::vector<stats::Summary> measures;

  explicit ThreadTally(const Story& story);

  void add_transitions(int from, int to, std::size_t step, std::uint64_t count);
  void add_lengths(std::size_t length, std::uint64_t count);
  void add_loops(std::span<const std::uint16_t> last_verbs, const Sighting& sighting);
  void merge(const ThreadTally& other);

  // By verb, for a step from 1 to steps_apart.
  std::vector<std::uint64_t> events_at(std::size_t step) const;
  double mean_length() const;
  // The least length that this share of the threads does not exceed.
  std::size_t length_quantile(double share) const;

  // Those that happened, commonest first.
  std::vector<std::pair<Outcome, Sighting>> outcomes(const World& world) const;

  bool operator==(const ThreadTally&) const = default;

 private:
  void add_loop_group(const VerbSet& verbs, const Sighting& sighting);
};

// Where a scene stands in `offered` and `chosen`.
inline std::size_t scene_id(const World& world, int verb) { return world.option_count + verb; }

template <class Tally>
void merge_into(std::vector<Tally>& total, const std::vector<Tally>& part) {
  for (std::size_t i = 0; i < part.size(); ++i) total[i].merge(part[i]);
}

template <class Counts>
void add_into(Counts& total, const Counts& part) {
  for (std::size_t i = 0; i < part.size(); ++i) total[i] += part[i];
}

}  // namespace oddsmith::story
