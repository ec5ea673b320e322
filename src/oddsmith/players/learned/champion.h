// The best policy so far, by fresh threads. It starts as random play.
#pragma once

#include "oddsmith/players/learned/practice.h"

namespace oddsmith::players::learned {

class Champion {
 public:
  // The ground must outlive it.
  explicit Champion(Ground& ground) : ground_(ground) {}

  const Policy& policy() const { return policy_; }
  double gain() const { return gain_; }  // over random play
  // Whether it met the aim in every one of many threads.
  bool is_perfect() const { return flawless_threads_ >= 5000; }

  // By the policies that the practice now gives. Each duel takes about this much work.
  void meet(const Practice& practice, Work work);
  // Each step up may have been luck, so it must beat random play once more.
  void meet_random_play(Work work);
  bool loses_to_story(Work work);

 private:
  // How much better a challenger scored, on the same threads.
  struct Duel {
    double lead = 0, error = 0;
    double score = 0;  // the challenger's mean
    std::uint64_t threads = 0;
    bool has_stalled = false;

    bool is_won(double errors) const { return lead > errors * error; }
    bool is_lost() const { return lead < -error; }
  };

  Duel duel(const threads::Strategy* challenger, Work work);
  Duel duel(const Policy& challenger, Work work);
  void crown(const Policy& policy, const Duel& won);
  void try_if_better(const Policy& challenger, Work work, double errors);

  Ground& ground_;
  Policy policy_;
  double gain_ = 0, score_ = 0;
  std::uint64_t flawless_threads_ = 0;
};

}  // namespace oddsmith::players::learned
