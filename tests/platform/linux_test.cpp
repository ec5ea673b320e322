#include <gtest/gtest.h>

#include "oddsmith/platform/platform.h"
#include "tests/support/program.h"

namespace oddsmith::platform {
namespace {

TEST(Linux, ReadsTheLeastQuotaOfEitherCgroupVersion) {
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
}  // namespace oddsmith::platform
