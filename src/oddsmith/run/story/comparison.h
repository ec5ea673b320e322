// Two stories with one player, or none: ranges of their paired threads, and then what those show.
#pragma once

#include "oddsmith/run/story/compare_inputs.h"

namespace oddsmith::run {

class Comparison {
 public:
  // For the player whose turn it is.
  Comparison(const CompareRequest& request, const Host& host);

  // Unless they were asked for, the usual number, which a slow player lowers. The first call settles it.
  std::uint64_t samples();
  // It stops short if it is cancelled, and then no thread is played.
  void find_players(const parallel::Control& control);
  void play(parallel::Range threads, const parallel::Control& control);

  std::string saved() const;
  void merge(std::string_view saved);
  // The last thing to ask of it.
  CompareResult result(const parallel::Control& control);

 private:
  threads::Both<const threads::Playable*> stories() const;
  std::optional<threads::Solution> solve(threads::Side side, const parallel::Control& control) const;

  CompareInputs inputs_;
  std::uint64_t seed_;
  std::optional<std::uint64_t> samples_;
  std::uint64_t max_states_;
  std::shared_ptr<LearnedPlayers> learned_;
  threads::Pairing pairing_;
};

}  // namespace oddsmith::run
