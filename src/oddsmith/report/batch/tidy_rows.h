// The figures of each command's JSON, as rows of one number each.
#pragma once

#include <functional>

#include "oddsmith/report/json.h"

namespace oddsmith::report {

// A row is an object with some of the columns from role to high.
void for_each_tidy_row(const Json& result, const std::function<void(const Json& row)>& take);

}  // namespace oddsmith::report
