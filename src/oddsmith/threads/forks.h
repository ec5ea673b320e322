// Every way that a stretch of play can go, depth first. The stretch is played again for each, and at each
// fork it is told which branch to take.
//
//   Forks forks;
//   do add(play(forks), forks.chance());
//   while (forks.next_way());
#pragma once

#include <cstddef>
#include <vector>

namespace oddsmith::threads {

class Forks {
 public:
  // Which of `count` branches to take. The caller then tells its chance.
  std::size_t take(std::size_t count) {
    if (count == 1) return 0;
    if (depth_ == trail_.size()) trail_.push_back({0, count});
    return trail_[depth_++].branch;
  }
  void weigh(double chance) { chance_ *= chance; }
  std::size_t take_evenly(std::size_t count) {
    weigh(1 / static_cast<double>(count));
    return take(count);
  }
  // Of the way that was just played.
  double chance() const { return chance_; }

  // False if there is none.
  bool next_way() {
    while (!trail_.empty() && ++trail_.back().branch == trail_.back().count) trail_.pop_back();
    depth_ = 0;
    chance_ = 1;
    return !trail_.empty();
  }

 private:
  struct Fork {
    std::size_t branch, count;
  };

  std::vector<Fork> trail_;
  std::size_t depth_ = 0;
  double chance_ = 1;
};

}  // namespace oddsmith::threads
