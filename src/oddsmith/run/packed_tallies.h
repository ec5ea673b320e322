// What a shard stores of each engine's tally. These lists are the stored format: to change one, raise
// batch::shard_format and keep reading the old.
#pragma once

#include "oddsmith/battery/battery.h"
#include "oddsmith/run/packing.h"
#include "oddsmith/story/pies.h"
#include "oddsmith/table/sweep.h"

namespace oddsmith::run {

ODDSMITH_PACKED(stats::Sighting, count, example);
ODDSMITH_PACKED(story::RoleRef, verb, role);
ODDSMITH_PACKED(story::RoleTally, role, samples, slices, counts, faults);
// Only a script's shard has a ScriptTally, which follows.
template <>
struct Packed<threads::ThreadTally> {
  static auto fields(auto& packed) {
    auto& [threads, events, stopped, offered, chosen, lengths, transitions, loops, loop_groups, faults,
           measures, script] = packed;
    return std::tie(threads, events, stopped, offered, chosen, lengths, transitions, loops, loop_groups,
                    faults, measures);
  }
};
ODDSMITH_PACKED(threads::ScriptTally, entered, reached, deaths, stalls, guesses, guessed,
                entered_before_guess, stopped_after_guess);

ODDSMITH_PACKED(stats::Summary::State, count, not_finite, lowest, highest, all_whole, sums, bins);
template <>
struct Packed<stats::Summary> {
  static stats::Summary::State to(const stats::Summary& summary) { return summary.state(); }
  static stats::Summary from(const stats::Summary::State& state) { return stats::Summary::from_state(state); }
};

// The counts of all measures come last, where a shard from before there were percentiles ends.
template <>
struct Packed<stats::Distribution> {
  static stats::Summary::State to(const stats::Summary& summary) { return summary.state(); }
  static stats::Distribution from(const stats::Summary::State& state) {
    return stats::Distribution(stats::Summary::from_state(state));
  }
};
ODDSMITH_PACKED(stats::Distribution::Counts, dropped_bits, steps);

ODDSMITH_PACKED(table::FateTally, count, example);
ODDSMITH_PACKED(table::RuleTally, fates, lifetimes, longest_cycle);
ODDSMITH_PACKED(table::SweepResult, starts, tallies);

ODDSMITH_PACKED(battery::Shape, word, bits);
ODDSMITH_PACKED(battery::TestResult, name, p, p_adjusted, where, meaning);
ODDSMITH_PACKED(battery::SkippedTest, name, bytes_needed);
ODDSMITH_PACKED(battery::Result, shape, verdict, p, bytes, ending, tests, skipped, hints);

}  // namespace oddsmith::run
