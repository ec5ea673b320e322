// What --help prints. CLI11's own layout changes from one version to the next.
#pragma once

#include <string>

namespace oddsmith::cli {

// Of a command or a group by its full name, or for "" of the whole program.
std::string help_text(const std::string& name);

}  // namespace oddsmith::cli
