// What best play makes of each choice. Worths are in the aim's own unit: a chance, or a measure's mean.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace oddsmith::threads {

// Only the times that another option was open too count.
struct OptionAdvice {
  enum class Use {
    never,      // something else is better, each time that the choice makes a difference
    sometimes,  // it depends on the state
    always,     // nothing is ever better, and something is sometimes worse
    no_matter,  // all that are open with it are always as good
  };

  std::size_t option = 0;  // its id in the outline
  Use use = Use::sometimes;
  double offered = 0;  // times in a thread, on average
  double taken = 0;    // the share of those in which best play takes it
  double cost = 0;     // what taking it once loses against the best, on average over those times
};

// Options that are offered together, directly or through others.
struct ChoiceAdvice {
  double met = 0;    // times in a thread, on average
  double stake = 0;  // what a random pick loses against the best, summed over those times
  std::vector<OptionAdvice> options = {};
};

// The highest stake first.
using Advice = std::vector<ChoiceAdvice>;

class AdviceLedger {
 public:
  struct Entry {
    std::uint32_t option;
    double loss;      // against the best; exactly 0 for all that are as good
    bool is_taken;    // best play takes these evenly
    bool is_as_good;  // as those; a choice makes a difference if some option is not
  };

  explicit AdviceLedger(std::size_t option_count);

  // One choice, which a thread meets `weight` times on average. An option may stand once for each target.
  void add(double weight, std::span<const Entry> entries);
  Advice advice() const;

 private:
  struct Sums {
    std::uint32_t partner = 0;  // one that it was offered with; following these leads to the group's first
    double offered = 0, taken = 0, loss = 0;
    double met = 0, stake = 0;                 // of the choices in which it stood first
    bool was_best = false, was_worse = false;  // where the choice made a difference
  };

  std::uint32_t group_of(std::uint32_t option) const;

  std::vector<Sums> options_;
};

}  // namespace oddsmith::threads
