// From a job file's keys to the commands' own flags.
#pragma once

#include "oddsmith/batch/job.h"

namespace oddsmith::cli {

// `path` names the text in messages, and the job's inputs are beside it. The runs have no extents yet.
batch::Job job_of(std::string_view text, const std::string& path);

// A batch::MakeWork.
std::unique_ptr<batch::Work> work_of(const batch::Run& run);

}  // namespace oddsmith::cli
