// With available_cores(), all that the driver needs of the machine. The workbench defines both for one core.
#pragma once

#include <functional>

namespace oddsmith::parallel {

// Calls `job` so many times, side by side.
void run_jobs(int jobs, const std::function<void()>& job);

}  // namespace oddsmith::parallel
