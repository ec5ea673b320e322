// The tests. Which of them run depends on the kind and the size of a log, not on what was thrown, so a
// simulated fair log of the same shape meets the same ones.
#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "oddsmith/dice/finding.h"
#include "oddsmith/dice/log.h"

namespace oddsmith::dice {

// One player's throws, or everybody's.
struct Sample {
  const Dice& dice;
  const Tally& tally;
  const Throws& throws;  // empty for a table of counts
  bool is_sorted;        // the dice of each throw were written in order of size

  // Whether single faces, in the order written, should be independent.
  bool has_face_stream() const { return !throws.faces.empty() && !is_sorted; }
};

void add_count_tests(const Sample& sample, Findings& findings);
void add_serial_tests(const Sample& sample, Findings& findings);
void add_run_tests(const Sample& sample, Findings& findings);
void add_drift_test(const Sample& sample, Findings& findings);
void add_evenness_test(const Sample& sample, Findings& findings);

Findings test_sample(const Sample& sample);

// The places at which the odds are compared before and after; they crowd toward the start.
std::vector<std::size_t> change_places(std::size_t throws);

Tally tally_log(const Log& log);
void for_each_group(const Log& log, bool is_sorted,
                    const std::function<void(std::size_t, const Sample&)>& visit);

// Whether the whole log, or one group's part of it, has its dice written in order of size.
bool is_written_sorted(const Log& log, const Tally& whole);

// The tests of all throws together, and of the groups if there are any. Each group's own findings are added
// to `of_groups`, if that is given.
Findings test_log(const Log& log, const Tally& whole, bool is_sorted,
                  std::vector<Findings>* of_groups = nullptr);

}  // namespace oddsmith::dice
