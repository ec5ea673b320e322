// Mistakes and warnings, each with the very place to mark.
#pragma once

#include <exception>

#include "workbench/engine/files.h"

namespace oddsmith::workbench {

// [{"message", "span"}], with at least one. A span may be null.
Json problems_json(const std::exception& failure, const Places& places);
// Of "house.ink:12: ...".
Json warning_json(std::string_view warning, const Places& places);

}  // namespace oddsmith::workbench
