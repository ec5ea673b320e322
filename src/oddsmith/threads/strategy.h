// What a player is shown at a choice, and what answers for them. Every engine asks in the same way, so a
// strategy plays the same threads in all of them.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <span>
#include <string>

namespace oddsmith::threads {

// One number of a thread's state. Its bounds may be infinite.
struct Sense {
  std::string name;
  double low = 0, high = 1;
  bool is_whole = true;
};

// An open option, and where it leaves the thread just before anything is drawn.
struct Prospect {
  std::uint32_t option = 0;  // its id in the outline
  int target = -1;           // the actor that it is aimed at, if it stands for one option for each
  std::uint32_t point = 0;   // where play goes on; the same values at the same point have the same future
  std::span<const float> values = {};  // by sense
};

struct Sight {
  std::uint64_t thread = 0;
  std::span<const float> values;        // by sense, before the choice
  std::span<const Prospect> prospects;  // at least two
  float luck = 0;                       // a draw in [0, 1), for ties and for choosing at random
};

// It serves one worker. The choices of one thread come in order, but those of many threads are interleaved.
class Chooser {
 public:
  virtual ~Chooser() = default;

  // A place among the prospects. It must depend on nothing but the sight.
  virtual std::size_t choose(const Sight& sight) = 0;
};

class Strategy {
 public:
  virtual ~Strategy() = default;

  // Any thread may call it. The chooser refers to the strategy.
  virtual std::unique_ptr<Chooser> chooser() const = 0;
};

// One of the `best` places evenly, as often as `skill` says, and otherwise any of `count` evenly.
inline std::size_t pick_with_skill(std::span<const std::uint32_t> best, std::size_t count, double skill,
                                   float luck) {
  const auto place = [](double share, std::size_t size) {
    return std::min(static_cast<std::size_t>(share * static_cast<double>(size)), size - 1);
  };
  return luck < skill ? best[place(luck / skill, best.size())] : place((luck - skill) / (1 - skill), count);
}

}  // namespace oddsmith::threads
