// The commands that a job can hold.
#pragma once

#include "oddsmith/run/work.h"

namespace oddsmith::batch {

// With its defaults. Throws Error for any other command.
std::unique_ptr<run::WorkRequest> work_request(std::string_view command);

// Whether its results rest on the story engines' random streams.
bool plays_stories(std::string_view command);

}  // namespace oddsmith::batch
