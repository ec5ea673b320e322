#pragma once

#include "oddsmith/odds/scatter.h"
#include "oddsmith/report/html/page.h"

namespace oddsmith::report::html {

// Beside as many plain points; plain points stand beside a Poisson disk.
Page points_page(const odds::ScatterRequest& request, const std::vector<sampling::Point>& points);

}  // namespace oddsmith::report::html
