// Every way that a stretch of play can go, depth first. The stretch is played again for each, and at each
// fork it is told which branch to take.
#pragma once

#include <cstdint>
#include <vector>

#include "oddsmith/base/error.h"

namespace oddsmith::story::exact {

// Past a limit on work or memory. The message continues "the world has ...".
struct TooLarge : Error {
  using Error::Error;
};

class Forks {
 public:
  // Which of `count` branches to take. The caller then tells its chance.
  std::size_t take(std::size_t count) {
    if (count == 1) return 0;
    if (depth_ == trail_.size()) trail_.push_back({0, count});
    if (++taken > most_taken || count > most_taken) throw TooLarge("too many ways for one step to go");
    return trail_[depth_++].branch;
  }
  void weigh(double chance) { chance_ *= chance; }
  // Of the way that was just played.
  double chance() const { return chance_; }

  void first_way() {
    trail_.clear();
    rewind();
  }

  // False if there is none.
  bool next_way() {
    while (!trail_.empty() && ++trail_.back().branch == trail_.back().count) trail_.pop_back();
    rewind();
    return !trail_.empty();
  }

  std::uint64_t taken = 0, most_taken = ~0ULL;

 private:
  struct Fork {
    std::size_t branch, count;
  };

  void rewind() {
    depth_ = 0;
    chance_ = 1;
  }

  std::vector<Fork> trail_;
  std::size_t depth_ = 0;
  double chance_ = 1;
};

}  // namespace oddsmith::story::exact
