#include "oddsmith/batch/plan.h"

#include <algorithm>

namespace oddsmith::batch {

Plan::Plan(const Job& job) : shards_(job.shards) {
  constexpr std::uint64_t most_groups = 16;
  for (const Run& run : job.runs) extents_.push_back(run.extent);
  for (std::uint64_t first = 0, end = 0; first < job.runs.size(); first = end) {
    while (end < job.runs.size() && job.runs[end].entry == job.runs[first].entry) ++end;
    const std::uint64_t runs = end - first, groups = std::min(runs, most_groups);
    for (std::uint64_t i = 0; i < groups; ++i)
      add_group(first + runs * i / groups, first + runs * (i + 1) / groups);
  }
}

void Plan::add_group(std::uint64_t first_run, std::uint64_t end_run) {
  Group group{first_run, 0, {}};
  if (!groups_.empty())
    group.first_shard = (groups_.back().first_shard + groups_.back().ends.back()) % shards_;
  std::uint64_t grains = 0;
  for (std::uint64_t run = first_run; run < end_run; ++run) {
    const auto [items, grain] = extents_[run];
    group.ends.push_back(grains += items / grain + (items % grain != 0 ? 1 : 0));
  }
  groups_.push_back(std::move(group));
}

std::vector<Piece> Plan::pieces(std::uint64_t shard) const {
  std::vector<Piece> pieces;
  for (const auto& [first_run, first_shard, ends] : groups_) {
    const std::uint64_t turn = (shard + shards_ - first_shard) % shards_;
    const std::uint64_t each = ends.back() / shards_, left_over = ends.back() % shards_;
    const std::uint64_t end = (turn + 1) * each + std::min(turn + 1, left_over);
    for (std::uint64_t at = turn * each + std::min(turn, left_over); at < end;) {
      const std::size_t i = std::ranges::upper_bound(ends, at) - ends.begin();
      const std::uint64_t run_begin = i == 0 ? 0 : ends[i - 1], stop = std::min(end, ends[i]);
      const auto [items, grain] = extents_[first_run + i];
      pieces.push_back(
          {first_run + i, {(at - run_begin) * grain, std::min(items, (stop - run_begin) * grain)}});
      at = stop;
    }
  }
  return pieces;
}

}  // namespace oddsmith::batch
