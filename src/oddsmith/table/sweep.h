// Runs the same random starts under several rules, and counts those that die, freeze or cycle.
//
// Cycles are found by Brent's method (1980): each generation is compared with a snapshot, which is taken at
// generations 0, 32, 64, 128 and so on. So a cycle counts only once it has come round after a snapshot.
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

#include "oddsmith/parallel/driver.h"
#include "oddsmith/table/board.h"

namespace oddsmith::table {

inline constexpr std::size_t max_sweep_cells = 65'536;
inline constexpr std::size_t max_sweep_rules = 65'536;
inline constexpr std::uint64_t max_sweep_generations = 1'000'000'000;
inline constexpr std::uint64_t max_sweep_starts = 10'000'000'000;  // keeps the sum of lifetimes in 64 bits
inline constexpr std::uint64_t first_snapshot = 32;

struct SweepRequest {
  Size size;
  std::vector<Rule> rules;
  std::optional<StartCells> start_cells;
  std::uint64_t seed = 1;
  std::uint64_t generations = 10'000;
};

enum class Fate { lives, dies, freezes, cycles };
inline constexpr std::size_t fate_count = 4;

struct FateTally {
  std::uint64_t count = 0;
  std::uint64_t example = std::numeric_limits<std::uint64_t>::max();  // the lowest start, if count > 0

  bool operator==(const FateTally&) const = default;
};

struct RuleTally {
  std::array<FateTally, fate_count> fates;
  // The sum over the starts of the generation at which each was first seen to repeat, or else the last one.
  std::uint64_t lifetimes = 0;
  std::uint64_t longest_cycle = 0;

  const FateTally& operator[](Fate fate) const { return fates[static_cast<std::size_t>(fate)]; }
  void add(std::uint64_t start, Fate fate, std::uint64_t lifetime);
  void merge(const RuleTally& other);
  bool operator==(const RuleTally&) const = default;
};

struct SweepResult {
  std::uint64_t starts = 0;        // of each rule
  std::vector<RuleTally> tallies;  // in the order of the request's rules

  // Exact, in any order. An empty result merges with any other.
  void merge(const SweepResult& other);
  bool operator==(const SweepResult&) const = default;
};

// Every combination of the three lists.
std::vector<Rule> rule_grid(const std::vector<std::uint8_t>& shifts, const std::vector<std::uint8_t>& hots,
                            const std::vector<std::uint8_t>& explodes);

// Runs the numbered starts under every rule. A shard may begin and end at any start. If cancelled, the result
// holds the first `result.starts` of them. Throws Error for a setting outside its limits.
SweepResult sweep(const SweepRequest& request, parallel::Range starts, const parallel::Control& control = {});

// Indices of the rules, best first: most starts still changing, then longest lifetimes.
std::vector<std::size_t> ranking(const SweepResult& result);

}  // namespace oddsmith::table
