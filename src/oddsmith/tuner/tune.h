// Finds values of constants at which a story meets its targets, and confirms them on a fresh seed.
#pragma once

#include "oddsmith/players/player.h"

namespace oddsmith::tuner {

struct Dial {
  std::string constant;
  stats::Interval range;
  threads::Adjustable start = {};
};

struct Target {
  threads::Expectation claim;
  bool is_of_option = false;  // the claim is then about an option's share in its role's quicktest
};

struct OptionCounts {
  std::vector<std::uint64_t> by_target = {};
  std::vector<stats::Sighting> faults = {};  // by source
};

struct TuneRequest {
  static constexpr std::size_t most_dials = 16;
  static constexpr std::uint64_t most_growth = 16;  // of the samples, to settle a target

  std::shared_ptr<const threads::Playable> story = {};
  std::vector<Dial> dials = {};
  std::vector<Target> targets = {};
  std::uint64_t seed = 1;
  std::uint64_t samples = threads::default_threads;
  // Plays the quicktests, if a target is of an option.
  std::function<OptionCounts(const threads::Constants&, std::uint64_t seed, std::uint64_t samples,
                             const parallel::Control&)>
      count_options = {};
  // One who has an aim, and is found anew for other constants. `story` is without them.
  std::optional<threads::PlayStyle> player = {};
  players::Effort effort = {};
  bool has_usual_samples = false;  // a slow player then has fewer

  std::uint64_t confirming_seed() const { return seed + 1; }
};

struct Tuning {
  struct Result {
    std::optional<double> before = {};  // none if the story cannot be played as it is
    threads::Judgement after = {};
    stats::Interval seen = {};  // what it surely ran through, in the search and after
  };
  // The arithmetic faults of one setting.
  struct Faults {
    std::vector<double> values;  // by dial
    std::vector<stats::Sighting> by_source;
  };

  std::vector<double> before, values;  // by dial
  std::vector<Result> results;         // by target
  std::uint64_t samples = 0;           // behind the results; 0 if cancelled before any
  std::uint64_t settings_tried = 0;
  std::vector<stats::Sighting> faults;   // at `values`, by source
  std::vector<Faults> faults_elsewhere;  // of the other formulas, each at the first setting that showed it
  // With an aim: who was found for `values` on the confirming seed, and the threads behind the results.
  std::optional<players::Player> player;
  std::optional<threads::ThreadTally> tally;
  bool held_a_player = false;  // the search then saw what they did, and not the best that can be done
  // The values are then the search's best so far, and the results are its own, so none is decided.
  bool cancelled = false;

  bool met() const {
    return std::ranges::all_of(results, [](const Result& result) { return result.after.holds(); });
  }
};

Tuning tune(const TuneRequest& request, const parallel::Control& control = {});

}  // namespace oddsmith::tuner
