// What the launcher that started this process has given it: a rank, and some cores.
#pragma once

#include <cstdint>
#include <functional>

namespace oddsmith::batch {

using Environment = std::function<const char*(const char* name)>;

struct Rank {
  std::uint64_t index = 0;
  std::uint64_t count = 0;  // 0 if the launcher does not say, as Kubernetes does not

  bool operator==(const Rank&) const = default;
};

// From a Slurm array, mpirun, srun or a Kubernetes indexed job; ranks within an array's task divide it
// further. Given a `count`, an array's task numbers are taken as they are, so that it can rerun just some of
// the shards. Throws Error if there is no launcher.
Rank launcher_rank(const Environment& inherited, std::uint64_t count = 0);

// This process's share of a machine's `cores`. Its affinity mask, which the driver obeys, may allow fewer.
unsigned launcher_cores(const Environment& inherited, unsigned cores);

}  // namespace oddsmith::batch
