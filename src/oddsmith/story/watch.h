// The values that really occur in threads: those a role decides by, and those that a thread ends with.
#pragma once

#include "oddsmith/parallel/driver.h"
#include "oddsmith/story/pies.h"

namespace oddsmith::story {

struct RoleInPlay {
  RoleRef role;
  std::vector<std::uint64_t> counts;  // by option, then `none` and `nobody`
  std::vector<stats::Summary> terms;  // as terms_of(); a term for each target has every candidate's value
  std::vector<stats::Interval> possible = {};  // what each term could be

  std::uint64_t tries() const;
};

struct Watch {
  static constexpr std::size_t most_end_terms = 256;
  static constexpr std::size_t most_outcomes = 32;

  std::uint64_t threads = 0;
  std::vector<RoleInPlay> roles = {};
  std::vector<Expr> end_terms = {};
  std::vector<threads::EndValues::End> ends = {};  // their terms are as end_terms

  // Nothing seen yet.
  static Watch of_roles(const Story& story, const std::vector<RoleRef>& roles);
  // For the tally's commonest outcomes. The terms are the world's variables, the others as the last event's
  // subject and object have them, and then each actor's by name.
  static Watch of_ends(const World& world, const ThreadTally& tally);

  void merge(const Watch& other);
};

// Fills `empty` from threads 0, 1, 2... Empty if cancelled or if there are no threads to watch.
std::optional<Watch> watch(const Story& story, const Watch& empty, std::uint64_t seed,
                           threads::WatchLimit limit, const parallel::Control& control = {});

}  // namespace oddsmith::story
