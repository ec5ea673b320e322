// From a project's JSON to a Project.
#pragma once

#include "oddsmith/io/sweepweave/import.h"
#include "oddsmith/io/sweepweave/journal.h"
#include "oddsmith/io/sweepweave/project.h"

namespace oddsmith::io::sweepweave {

Project read_project(const Json& root, Nudge nudge, Journal& journal);

}  // namespace oddsmith::io::sweepweave
