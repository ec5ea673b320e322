// From a job file's keys to the rows of its commands' tables of options.
#pragma once

#include "oddsmith/batch/job.h"

namespace oddsmith::batch {

inline constexpr std::size_t max_job_runs = 100'000;

// `path` names the text in messages, and the job's inputs are beside it. The runs have no extents yet.
Job job_of(std::string_view text, const std::string& path);

}  // namespace oddsmith::batch
