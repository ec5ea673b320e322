// How might the dice be rigged? Each candidate is fitted by maximum likelihood and ranked by its gain in
// log-likelihood over fair dice, less a penalty: log(n) / 2 for each number fitted (Schwarz, 1978), where n
// counts the throws that bear on it, and the log of the number of choices, such as which sum, that it was the
// best of.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "oddsmith/dice/finding.h"

namespace oddsmith::dice {

struct Mechanism {
  enum class Kind : std::uint8_t {
    fair,
    loaded_faces,    // `weights`; `subject` is the face if only one is loaded, or the mean if they slope
    reroll_sum,      // each time the total `subject` comes up it is rerolled with chance `strength`
    forced_sum,      // with chance `strength` the total is set to `subject`
    bump_die,        // with chance `strength` a throw of the total `subject` has a die moved by `step`
    forced_doubles,  // with chance `strength` all dice are made alike
    reroll_doubles,  // doubles are rerolled with chance `strength`
    repeats,         // the last total is repeated with chance `strength`, or a repeat rerolled if negative
    memory,          // a throw has the correlation `strength` with the one before
    bag,             // of `size` totals or faces (`subject`); 0 if no exact bag fits. `weights` if unfair
    change,          // parts[0] holds for `size` throws, then parts[1]
    loop,            // the same `size` throws come again and again
  };
  // Which die of two is bumped. All but the last turn to the other die if this one can go no further.
  enum class Bumped : std::uint8_t { either, lower, higher, either_or_none };

  Kind kind = Kind::fair;
  double gain = 0;
  double penalty = 0;
  Subject subject = {};
  double strength = 0;
  int step = 0;
  Bumped bumped = Bumped::either;
  std::uint64_t size = 0;
  bool is_one_die = false;                        // only one of several is loaded
  std::optional<std::size_t> die = std::nullopt;  // which, if the log tells them apart
  std::vector<double> weights = {};               // of the faces, or of the totals if the dice are not plain
  std::vector<Mechanism> parts = {};
  std::vector<double> chances = {};  // what it predicts for the log's pairs or totals
  double support = 0;                // its share of the belief among the candidates

  double score() const { return gain - penalty; }
};

std::string_view mechanism_name(Mechanism::Kind kind);

struct Explanation {
  std::vector<Mechanism> ranked;  // the best of each kind, best first
  double fit_p = 1;               // of what the first leaves unexplained
  bool fits = false;              // the first explains something and leaves nothing at p < 0.001
};

struct Sample;
// Fair dice are a candidate only while `may_be_fair`.
Explanation explain(const Sample& sample, const Findings& findings, bool may_be_fair);

}  // namespace oddsmith::dice
