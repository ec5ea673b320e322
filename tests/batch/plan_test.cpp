#include <gmock/gmock.h>

#include <map>
#include <random>

#include "oddsmith/batch/plan.h"

namespace oddsmith::batch {
namespace {

Job job_of_sweeps(std::uint64_t shards, const std::vector<std::pair<std::size_t, run::Extent>>& sweeps) {
  Job job{{}, {}, shards};
  for (std::uint64_t entry = 0; entry < sweeps.size(); ++entry) {
    job.runs.insert(job.runs.end(), sweeps[entry].first,
                    {.name = "", .command = "", .entry = entry, .extent = sweeps[entry].second});
  }
  return job;
}

TEST(BatchPlan, PlaysEveryItemOnceFromTheStartOfAGrain) {
  std::mt19937 random(1);
  for (int trial = 0; trial < 100; ++trial) {
    const auto sweep = [&](std::uint64_t grain) {
      return std::pair(1 + random() % 40, run::Extent{1 + random() % 5000, grain});
    };
    const Job job = job_of_sweeps(1 + random() % 70, {sweep(1), sweep(512), {5, {1}}, sweep(64)});
    const Plan plan(job);
    std::vector<std::map<std::uint64_t, std::uint64_t>> ends(job.runs.size());
    for (std::uint64_t shard = 0; shard < job.shards; ++shard) {
      for (const auto& [run, items] : plan.pieces(shard)) {
        ASSERT_TRUE(items.begin % job.runs[run].extent.grain == 0 &&
                    ends[run].emplace(items.begin, items.end).second);
      }
    }
    for (std::size_t run = 0; run < ends.size(); ++run) {
      std::uint64_t reached = 0;
      for (const auto& [begin, end] : ends[run]) ASSERT_EQ(begin, std::exchange(reached, end));
      ASSERT_EQ(reached, job.runs[run].extent.items);
    }
  }
}

TEST(BatchPlan, IsEvenAndKeepsALongSweepToFewPieces) {
  const Plan plan(job_of_sweeps(100, {{1000, {1'000'003}}, {60, {1}}, {40, {1}}}));
  for (std::uint64_t shard = 0; shard < 100; ++shard) {
    std::uint64_t threads = 0, generators = 0;
    for (const auto& [run, items] : plan.pieces(shard)) (run < 1000 ? threads : generators) += items.size();
    EXPECT_NEAR(threads, 10'000'030, 1);
    EXPECT_EQ(generators, 1);
    EXPECT_LE(plan.pieces(shard).size(), 33);
  }
}

}  // namespace
}  // namespace oddsmith::batch
