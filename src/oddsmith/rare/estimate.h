// The chance of an outcome that plain threads meet seldom or never.
#pragma once

#include "oddsmith/threads/expectation.h"
#include "oddsmith/threads/playable.h"

namespace oddsmith::rare {

struct Question {
  threads::Expectation goal;  // an outcome, as parse_subject() reads it
  std::string progress = {};  // a formula, or empty
  double effort = 1;          // scales the least and the most work that is done
};

struct Estimate {
  enum class Method { plain, splitting, exact };
  enum class Doubt { none, never_reached, few_lines, uneven_runs, contradicted, interrupted };

  Question question;
  Method method = Method::splitting;
  Doubt doubt = Doubt::none;
  double chance = 0;              // these two are 0 if there is any doubt
  stats::Interval interval = {};  // 95%
  bool is_reached = false;
  bool is_confirmed = false;  // by the exact odds
  double lines = 0;           // independent successes; with splitting, what they are worth
  std::uint64_t runs = 0;     // with plain sampling, threads
  std::uint64_t steps = 0;
  std::vector<std::string> guides = {};  // the signs that the forecast rested on, the weightiest first

  bool is_trusted() const { return doubt == Doubt::none; }
  bool is_interrupted() const { return doubt == Doubt::interrupted; }
};

// `plain` is the tally of the story's first threads of this seed. Throws Error for a mistake in the progress.
// `done` may be what split() gave, and then saves that work.
Estimate estimate(const threads::Playable& story, const Question& question, std::uint64_t seed,
                  const threads::ThreadTally& plain, const parallel::Control& control,
                  const std::optional<Estimate>& done = std::nullopt);

// The slow part of an estimate, which can be done before all plain threads are in. Nothing if `some` of them
// already show that it will not be needed.
std::optional<Estimate> split(const threads::Playable& story, const Question& question, std::uint64_t seed,
                              const threads::ThreadTally& some, const parallel::Control& control);

// What the estimate says of a claim. Nothing if that is about something else, or if it knows no better than
// plain threads do.
std::optional<threads::Judgement> judge(const Estimate& estimate, const threads::Expectation& claim);

}  // namespace oddsmith::rare
