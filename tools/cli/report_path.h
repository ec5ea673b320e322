// Whether a report can go where it is asked to.
#pragma once

#include <span>
#include <string>

namespace oddsmith::cli {

// The program's arguments, which a page quotes.
std::span<char* const>& program_arguments();

// Before the work, which may be long, rather than after it. Throws if the report could not be written, or
// would overwrite another argument.
void check_report_path(const std::string& path);

}  // namespace oddsmith::cli
