// What --help prints. CLI11's own layout changes from one version to the next.
#pragma once

#include <string>

#include "oddsmith/run/options.h"

namespace oddsmith::cli {

// Of a command or a group by its full name, or for "" of the whole program. The rows must have been made
// before any flag was read, since a row takes its default from its field.
std::string help_text(const std::string& name, const run::Options& rows = {});

}  // namespace oddsmith::cli
