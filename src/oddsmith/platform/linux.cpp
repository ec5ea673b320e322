#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>

#include "oddsmith/platform/platform.h"

namespace oddsmith::platform {
namespace {

std::optional<unsigned> cgroup_quota(const std::filesystem::path& group) {
  double quota = 0, period = 0;  // "max" or -1 for none
  std::ifstream(group / "cpu.max") >> quota >> period;
  if (quota <= 0) {
    std::ifstream(group / "cpu.cfs_quota_us") >> quota;
    std::ifstream(group / "cpu.cfs_period_us") >> period;
  }
  if (quota <= 0 || period <= 0) return std::nullopt;
  return static_cast<unsigned>((quota + period - 1) / period);
}

}  // namespace

std::filesystem::path own_program() { return std::filesystem::read_symlink("/proc/self/exe"); }

std::string parent_title(std::uint64_t process) {
  std::ifstream status("/proc/" + std::to_string(process) + "/status");
  std::string word, title;
  while (status >> word && word != "PPid:") continue;
  if (status >> word) std::getline(std::ifstream("/proc/" + word + "/cmdline"), title, '\0');
  return title;
}

std::optional<unsigned> quota_cores(const std::filesystem::path& root) {
  std::optional<unsigned> least;
  std::ifstream groups(root / "proc/self/cgroup");
  // Each line is NUMBER:CONTROLLERS:PATH, and version 1 mounts a hierarchy under the name of its controllers.
  for (std::string number, controllers, path; std::getline(groups, number, ':') &&
                                              std::getline(groups, controllers, ':') &&
                                              std::getline(groups, path);) {
    std::filesystem::path group = root / "sys/fs/cgroup" / controllers;
    for (const std::filesystem::path& step : std::filesystem::path(path)) {
      group /= step.relative_path();
      if (const auto quota = cgroup_quota(group)) least = std::min(*quota, least.value_or(*quota));
    }
  }
  return least;
}

int open_memory_file() { return memfd_create("oddsmith", MFD_CLOEXEC); }

bool open_pipe(std::array<int, 2>& ends) { return pipe2(ends.data(), O_CLOEXEC) == 0; }

void widen_pipe(int descriptor, int bytes) { fcntl(descriptor, F_SETPIPE_SZ, bytes); }

void prefer_huge_pages(void* start, std::size_t bytes) { madvise(start, bytes, MADV_HUGEPAGE); }

}  // namespace oddsmith::platform
