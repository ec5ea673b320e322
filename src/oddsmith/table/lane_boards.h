// Many small boards stepped at once, one in each lane of a vector, until each meets its fate. A lane whose
// board has settled takes the next start, so a few long lives do not leave the other lanes idle.
#pragma once

#include <array>
#include <cstdint>

#include "oddsmith/table/kernels.h"
#include "oddsmith/table/sweep.h"

namespace oddsmith::table {

class LaneBoards {
 public:
  LaneBoards(const SweepRequest& request, StartCells start_cells);

  RuleTally run(Rule rule, parallel::Range starts);

 private:
  // Times are read on `clock_`, which counts the steps of all lanes.
  struct Lane {
    std::uint64_t start = 0;
    std::uint64_t born = 0;
    std::uint64_t snapshot_taken = 0;
  };

  std::uint64_t fill_idle_lanes(parallel::Range& starts);
  void take_snapshots(std::uint64_t new_lanes);
  void step(Rule rule, RuleTally& tally);
  void retire(std::size_t lane, Fate fate, RuleTally& tally);
  bool is_cold(std::size_t lane) const;

  const SweepRequest& request_;
  StartCells start_cells_;
  Rows current_;
  Rows previous_;
  Rows snapshots_;
  std::array<Lane, max_lanes> lanes_;
  std::uint64_t busy_ = 0;  // a bit for each lane
  std::uint64_t clock_ = 0;
};

}  // namespace oddsmith::table
