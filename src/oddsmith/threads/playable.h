// What a kind of story must do to be threadtested, swept, run in batches, replayed and reported on.
#pragma once

#include <memory>

#include "oddsmith/base/detailed_error.h"
#include "oddsmith/parallel/driver.h"
#include "oddsmith/threads/solution.h"
#include "oddsmith/threads/strategy.h"
#include "oddsmith/threads/tally.h"
#include "oddsmith/threads/thread_ends.h"
#include "oddsmith/threads/transcript.h"

namespace oddsmith::threads {

inline constexpr std::uint32_t max_events_limit = 1'000'000;

inline constexpr std::uint64_t default_threads = 1'000'000;

// The most threads, at this cost each, that the work allows: 1, 2 or 5 times a power of ten, from 200 to the
// default.
std::uint64_t threads_within(double work, std::uint64_t cost);

using Constants = std::vector<Reading>;

// With other constants, it may be playable.
struct Unplayable : DetailedError {
  using DetailedError::DetailedError;
};

// A number that can be tuned, as it stands.
struct Adjustable {
  double value = 0;
  bool is_whole = false;  // a fraction would change what the story's arithmetic means
};

// How the threads start and stop, as a report states it.
struct Setting {
  std::uint32_t max_events = 0;
  Constants constants = {};
  std::string context = {};
  std::optional<int> first_verb = {};  // without one, the director opens
  bool theoretical = false;  // there is no context, and every variable is uniform: only in a quicktest
  std::vector<std::string> given = {};
  std::vector<std::string> measures = {};
  bool has_shipped_chance = false;        // that of the engine which the game ships with
  std::vector<std::string> guesses = {};  // externals whose result matters, and is taken to be 0
  std::string subject = {}, object = {}, require = {};  // as asked for, beyond the context
  std::optional<Location> varying_seed =
      {};  // where the story seeds its own chance, if not with a plain number
};

// Summing up values costs several times more than playing, so only the first threads are watched.
struct WatchLimit {
  std::uint64_t threads = 100'000;
  bool fewer_if_long = true;  // then only as many as a fixed amount of work allows
};

// The values that watched threads ended with, at each of the commonest outcomes.
struct EndValues {
  struct End {
    Outcome outcome;
    std::vector<stats::Summary> terms;
    std::vector<stats::Interval> possible = {};  // what each term could be there
  };

  std::uint64_t threads = 0;
  std::vector<std::string> terms = {};
  std::vector<End> ends = {};
};

// One thread, held between two events. It refers to its story.
class Thread {
 public:
  virtual ~Thread() = default;

  // Starts afresh as this thread of the seed. The turn is then the opening.
  virtual void begin(std::uint64_t number) = 0;
  // Plays the turn's `next`, which it must have. It goes on past max_events if it is asked to.
  virtual void step() = 0;
  // Takes another open offer of the role that reacted, or else of the director. In a script, it is one of the
  // turn's choices.
  virtual void choose(std::size_t offer) = 0;
  // The state, saved. From here the copy has the draws of thread `number`, so a player that tries a choice on
  // copies learns nothing of the draws to come.
  virtual std::unique_ptr<Thread> fork(std::uint64_t number) const = 0;

  // How it has ended, once the turn has no `next`.
  virtual Outcome outcome() const = 0;
  virtual std::vector<Reading> values() const = 0;
  // Just after begin(), and if it explains: what they were before the opening turn.
  virtual std::vector<Reading> start() const { return values(); }
  // What had happened before it began.
  virtual std::vector<Event> history() const = 0;
  virtual std::vector<Reading> measures() = 0;

  const Turn& turn() const { return turn_; }

  bool explains = false;  // turns then say what changed and what each closed door read, which takes longer

 protected:
  Turn turn_;
};

class ChoiceSearch;
struct Expectation;
struct Terrain;

class Playable {
 public:
  virtual ~Playable() = default;

  virtual const Outline& outline() const = 0;
  virtual Setting setting() const = 0;
  // Throws Error for a name that is no constant.
  virtual std::unique_ptr<Playable> with_constants(const Constants& constants) const = 0;
  // Likewise.
  virtual Adjustable adjustable(const std::string& constant) const = 0;
  // How many to play if nobody says. It does not depend on the machine.
  virtual std::uint64_t usual_threads() const { return default_threads; }
  // The places that a thread may come to other than by an option that leads there. All, unless it knows
  // better.
  virtual std::vector<int> entrances() const;

  // A thread depends only on the seed and its number, so the tallies of any ranges merge to the same. If
  // cancelled, the tally holds the threads that were played to their end.
  virtual ThreadTally play(std::uint64_t seed, parallel::Range threads,
                           const parallel::Control& control) const = 0;
  // The same, for the threads that `ends` was prepared for, and it fills that in.
  virtual ThreadTally play_each(std::uint64_t seed, ThreadEnds& ends,
                                const parallel::Control& control) const = 0;
  // Empty if cancelled, or if there are no threads to watch.
  virtual std::optional<EndValues> end_values(std::uint64_t seed, const ThreadTally& tally, WatchLimit limit,
                                              const parallel::Control& control) const = 0;
  // The least and the most that each measure could be, in threads that the tally missed too. The intervals of
  // their means rest on it.
  virtual std::vector<stats::Interval> measure_extremes(const ThreadTally& tally) const {
    return {tally.measures.size(), stats::any_number};
  }
  // The exact odds; nothing if cancelled. Throws Error, saying why, if they cannot be had within
  // `max_states`.
  virtual std::optional<Solution> solve(std::uint64_t max_states, const parallel::Control& control) const = 0;
  // Not yet begun. It steps through the very threads that play() counts.
  virtual std::unique_ptr<Thread> thread(std::uint64_t seed) const = 0;
  // For the search for a rare outcome. It refers to the story. `progress` is a formula, or empty; a mistake
  // in it throws Error.
  virtual Terrain terrain(std::uint64_t seed, const Expectation& goal, const std::string& progress) const;

  // A kind of story that has no player leaves the next four alone.
  // A copy whose player picks evenly among the open options.
  virtual std::unique_ptr<Playable> with_random_player() const;
  // What a strategy is shown of the state.
  virtual std::vector<Sense> senses() const { return {}; }
  // A copy whose player asks the strategy wherever two or more options are open. It cannot be solved.
  virtual std::unique_ptr<Playable> with_strategy(std::shared_ptr<const Strategy> strategy) const;
  // Its states with the player's choices left open, and only these of its measures. It refers to the story.
  virtual std::unique_ptr<ChoiceSearch> search_choices(std::span<const std::size_t> measures,
                                                       std::uint64_t max_states) const;

  ThreadTally empty_tally() const { return {outline(), setting().measures.size()}; }
  // A thread that is still going after `most_turns` is cut short there, as a loopybooby. `picks` overrule a
  // script's first choices; each counts from 1 among those that are open, and throws Error if there are
  // fewer.
  Transcript replay(std::uint64_t seed, std::uint64_t number, std::size_t most_turns = max_events_limit,
                    std::span<const std::uint64_t> picks = {}) const;
};

}  // namespace oddsmith::threads
