// A page that is opened from a file has no shared memory, so each worker is a machine of one core.
#include "oddsmith/parallel/cores.h"
#include "oddsmith/parallel/driver.h"

namespace oddsmith::parallel {

unsigned available_cores() { return 1; }

void run_jobs(int jobs, const std::function<void()>& job) {
  for (int done = 0; done < jobs; ++done) job();
}

}  // namespace oddsmith::parallel
