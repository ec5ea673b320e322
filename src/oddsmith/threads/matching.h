// Which feature of one version of a story is which of the other.
#pragma once

#include "oddsmith/threads/evidence.h"

namespace oddsmith::threads {

struct Match {
  Feature own;
  Feature other;  // absent, if the other story has nothing like it
};

// By kind and name. There is one for each of `own`.
std::vector<Match> match_by_name(const std::vector<Feature>& own, const std::vector<Feature>& other);

// Each faulty formula of `own`, with the same words in the same place. Failing that, it goes with those that
// the edit took away and that had its place or its words.
std::vector<Match> match_faults(const Evidence& own, const Evidence& other);

// The loops of `own` that no thread of `other` went round. Two loops are the same if they share a verb, but
// one that is proven endless is not the same as one that is not. `same_threads_loop` is whether each thread
// that loops in `own` does so in `other` too.
std::vector<Match> match_loops(const Evidence& own, const Evidence& other, bool same_threads_loop);

}  // namespace oddsmith::threads
