#include <gmock/gmock.h>

#include <map>
#include <random>

#include "oddsmith/batch/digest.h"
#include "oddsmith/batch/launcher.h"
#include "oddsmith/batch/shard.h"
#include "oddsmith/batch/tallies.h"
#include "tests/support/program.h"

namespace oddsmith::batch {
namespace {

Job job_of_sweeps(std::uint64_t shards, const std::vector<std::pair<std::size_t, Extent>>& sweeps) {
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
      return std::pair(1 + random() % 40, Extent{1 + random() % 5000, grain});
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

TEST(BatchShard, NoCutOrFlippedBitGoesUnnoticed) {
  const Shard shard{"hash", 1, 2, 3, {{{4, {5, 1ULL << 50}}, 7, "tally"}}};
  const std::string bytes = shard_bytes(shard);
  EXPECT_EQ(shard_bytes(parse_shard(bytes)), bytes);
  for (std::size_t at = 0; at < bytes.size(); ++at) {
    EXPECT_THAT([&] { parse_shard(bytes.substr(0, at)); },
                testing::ThrowsMessage<std::invalid_argument>(testing::HasSubstr("cut off")));
    for (int bit = 0; bit < 8; ++bit) {
      std::string flipped = bytes;
      flipped[at] ^= 1 << bit;
      EXPECT_THROW(parse_shard(flipped), std::invalid_argument);
    }
  }
  Shard other = shard;
  other.stream_version = 2;
  EXPECT_THAT([&] { check_shard_is(other, shard); },
              testing::ThrowsMessage<std::invalid_argument>(testing::HasSubstr("stream version 2")));
}

TEST(BatchShard, UsesXxh3AndLeb128) {
  EXPECT_EQ(digest(""), "99aa06d3014798d86001c324468d497f");
  const test::ScratchFolder folder;
  const std::string long_text(200'000, 'x');
  EXPECT_EQ(digest_of_file(folder.write("file", long_text)), digest(long_text));
  EXPECT_EQ(pack(std::pair(624485U, -2)), "\xE5\x8E\x26\x03");
  EXPECT_THROW(unpack(pack(std::vector{1, 2}), std::vector{0, 0, 0}), std::invalid_argument);
}

TEST(BatchShard, KeepsASummaryExactly) {
  stats::Summary summary;
  EXPECT_EQ(unpack<stats::Summary>(pack(summary)), summary);
  for (const float value : {-3e38F, 1e-45F, 0.0F, -0.1F, 7.0F, std::numeric_limits<float>::infinity()})
    summary.add(value);
  for (int doubling = 0; doubling < 50; ++doubling) summary.merge(stats::Summary(summary));
  EXPECT_EQ(unpack<stats::Summary>(pack(summary)), summary);
}

Environment with_variables(std::map<std::string, const char*> variables) {
  return [variables = std::move(variables)](const char* name) {
    return variables.contains(name) ? variables.at(name) : nullptr;
  };
}

TEST(BatchLauncher, TheInnermostGivesTheRank) {
  std::map<std::string, const char*> set = {{"SLURM_PROCID", "0"}, {"SLURM_NTASKS", "4"}};
  EXPECT_EQ(launcher_rank(with_variables(set)), (Rank{0, 4}));
  set.insert({{"SLURM_ARRAY_TASK_ID", "12"},
              {"SLURM_ARRAY_TASK_MIN", "10"},
              {"SLURM_ARRAY_TASK_MAX", "14"},
              {"SLURM_ARRAY_TASK_COUNT", "5"}});
  EXPECT_EQ(launcher_rank(with_variables(set)), (Rank{2, 5}));
  set["SLURM_ARRAY_TASK_MAX"] = "19";
  EXPECT_THROW(launcher_rank(with_variables(set)), std::invalid_argument);
  EXPECT_EQ(launcher_rank(with_variables(set), 20), (Rank{12, 20}));
  set["SLURM_ARRAY_TASK_MAX"] = "14";
  set.insert({{"SLURM_STEP_NUM_TASKS", "1"}, {"OMPI_COMM_WORLD_RANK", "3"}, {"OMPI_COMM_WORLD_SIZE", "4"}});
  EXPECT_EQ(launcher_rank(with_variables(set)), (Rank{11, 20}));
  EXPECT_EQ(launcher_rank(with_variables({{"PMI_RANK", "1"}, {"PMI_SIZE", "3"}})), (Rank{1, 3}));
}

TEST(BatchLauncher, SharesOutTheCores) {
  EXPECT_EQ(launcher_cores(with_variables({}), 64), 64);
  EXPECT_EQ(launcher_cores(with_variables({{"SLURM_CPUS_PER_TASK", "4"}, {"SLURM_CPUS_ON_NODE", "16"}}), 64),
            4);
  EXPECT_EQ(launcher_cores(
                with_variables({{"SLURM_STEP_TASKS_PER_NODE", "8(x3),2"}, {"SLURM_CPUS_ON_NODE", "16"}}), 64),
            2);
  EXPECT_EQ(launcher_cores(with_variables({{"OMPI_COMM_WORLD_LOCAL_SIZE", "100"}}), 64), 1);
}

TEST(BatchLauncher, ReadsTheLeastQuotaOfEitherCgroupVersion) {
  const test::ScratchFolder root;
  for (const char* path : {"proc/self", "sys/fs/cgroup/pod/box", "sys/fs/cgroup/cpu,cpuacct"})
    std::filesystem::create_directories(root.path(path));
  root.write("proc/self/cgroup", "3:cpu,cpuacct:/docker/1\n0::/pod/box\n");
  root.write("sys/fs/cgroup/pod/box/cpu.max", "max 100000\n");
  EXPECT_EQ(quota_cores(root.path("")), std::nullopt);
  root.write("sys/fs/cgroup/pod/cpu.max", "250000 100000\n");
  EXPECT_EQ(quota_cores(root.path("")), 3);
  root.write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "50000\n");
  root.write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000\n");
  EXPECT_EQ(quota_cores(root.path("")), 1);
}

}  // namespace
}  // namespace oddsmith::batch
