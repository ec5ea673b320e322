// Which items of which runs each shard plays. Stored shards are checked against this, so it cannot change.
//
// Runs differ in cost by factors that nobody knows beforehand, so every shard takes an equal part of every
// run. A long sweep would then store runs × shards tallies; its runs are first joined, neighbour to neighbour
// because those cost much the same, into 16 groups, and it is the groups that are cut.
#pragma once

#include <vector>

#include "oddsmith/batch/job.h"

namespace oddsmith::batch {

struct Piece {
  std::uint64_t run = 0;
  parallel::Range items;

  bool operator==(const Piece&) const = default;
};

class Plan {
 public:
  explicit Plan(const Job& job);

  // In the order of the runs. A shard has none if the job has too few grains to go round.
  std::vector<Piece> pieces(std::uint64_t shard) const;

 private:
  // The grains of a group of runs, laid end to end.
  struct Group {
    std::uint64_t first_run = 0;
    std::uint64_t first_shard = 0;    // grains that are left over go to this shard and those after it
    std::vector<std::uint64_t> ends;  // of each run
  };

  void add_group(std::uint64_t first_run, std::uint64_t end_run);

  std::uint64_t shards_;
  std::vector<run::Extent> extents_;
  std::vector<Group> groups_;
};

}  // namespace oddsmith::batch
