// Story settings as they are typed on a command line. Mistakes throw std::invalid_argument.
#pragma once

#include "oddsmith/story/tune.h"

namespace oddsmith::io {

// "tiring=0.25"
std::pair<std::string, float> parse_constant(std::string_view text);

// "threadkiller<0.1%", "ending:flee=15%+-1%", "flee>=5%" or "mean:tension<0.3". The last kind adds its
// formula to `measures` unless it is there.
story::Expectation parse_expectation(std::string_view text, const story::World& world,
                                     std::vector<std::string>& measures);

// An expectation, or an option's share in a quicktest: "option:insult/target/slap=30%".
story::Target parse_target(std::string_view text, const story::World& world,
                           std::vector<std::string>& measures);

// "tiring=0:1"
story::Dial parse_dial(std::string_view text, const story::World& world);

struct Sweep {
  static constexpr int most_runs = 1001;

  std::string constant;
  std::vector<float> values;
};

// "tiring=0,0.1,0.25", "tiring=0:1:0.05", or "tiring=0:1" for ten steps.
Sweep parse_sweep(std::string_view text);

// One choice and nothing else. Any name that its formulas use is a variable.
struct Sketch {
  std::vector<std::string> options;  // "fight=0.7*anger"
  std::vector<std::string> ranges;   // "anger=0:1"
  std::string choose;                // "best" if empty
  std::string temperature;
};

story::World sketched_world(const Sketch& sketch,
                            const std::vector<std::pair<std::string, float>>& constants);

}  // namespace oddsmith::io
