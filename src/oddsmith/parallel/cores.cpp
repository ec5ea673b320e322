#include "oddsmith/parallel/cores.h"

#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include "oddsmith/parallel/driver.h"

namespace oddsmith::parallel {

unsigned available_cores() { return static_cast<unsigned>(tbb::info::default_concurrency()); }

void run_jobs(int jobs, const std::function<void()>& job) {
  const auto each = [&job](int) { job(); };
  tbb::task_arena(jobs).execute([&] { tbb::parallel_for(0, jobs, each, tbb::simple_partitioner{}); });
}

}  // namespace oddsmith::parallel
