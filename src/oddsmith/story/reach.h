// What a story's variables can come to, by following every assignment along every path of verbs. That is
// often far less than their stated ranges, and is finite where those are not.
#pragma once

#include "oddsmith/story/extremes.h"
#include "oddsmith/story/story.h"

namespace oddsmith::story {

class Reach {
 public:
  // Once this many steps are spent, a value that still grows is given its stated range.
  enum class Effort : std::int32_t { slight = 30'000, full = 1'000'000 };

  // Over all threads of up to `events` events.
  Reach(const Story& story, std::uint32_t events, Effort effort);
  // Where the tally's threads took every way that leads on, its loops have shown what they do. They are then
  // followed only a little past the longest thread, and growth that compounds is not followed to its end.
  Reach(const Story& story, const ThreadTally& tally, Effort effort);

  // A formula's extremes once this verb's effects have run; start_verb stands for any verb. `seen` has the
  // values that it had, which stand in for growth that was not followed.
  Interval after(int verb, const Expr& tree, const stats::Summary& seen = {}) const;

 private:
  using State = std::vector<Interval>;  // by variable, all its cells together; empty where no thread gets to
  struct Growth {
    double width = 0;  // when it last doubled
    int doublings = 0;
  };
  // All the states in which threads come to a verb, or to the director.
  struct Arrivals {
    State state;
    std::vector<Growth> growth;
  };

  Reach(const Story& story, std::uint32_t events, Effort effort, bool follows_all_growth);

  Interval in(const State& state, const Expr& tree) const;
  Interval within_range(int variable, const Interval& value) const;
  State opening_state();
  void run(const std::vector<Effect>& effects, State& state);
  bool add(Arrivals& arrivals, const State& other);
  void follow(const State& opening, std::uint32_t events);

  const Story& story_;
  double most_events_;
  std::int64_t effort_left_;
  bool follows_all_growth_;
  bool cut_short_ = false;
  std::vector<State> after_;  // by verb
  State between_events_;      // once an option or the director has had effects: a thread may stop there too
  State anywhere_;
};

}  // namespace oddsmith::story
