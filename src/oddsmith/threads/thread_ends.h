// How each thread of a range ended, which a tally forgets.
#pragma once

#include <vector>

#include "oddsmith/parallel/driver.h"

namespace oddsmith::threads {

// Workers may fill in different threads at once.
struct ThreadEnds {
  parallel::Range threads;
  std::vector<std::uint32_t> outcomes;        // among the outline's; one past the last is the loopybooby
  std::vector<std::vector<double>> measures;  // by measure, then as `outcomes`

  void prepare(parallel::Range range, std::size_t measure_count) {
    threads = range;
    outcomes.resize(range.size());
    measures.resize(measure_count);
    for (std::vector<double>& values : measures) values.resize(range.size());
  }
};

}  // namespace oddsmith::threads
