#pragma once

#include "oddsmith/report/html/page.h"
#include "oddsmith/report/threadtest.h"

namespace oddsmith::report::html {

Page threadtest_page(const ThreadtestRun& run);

}  // namespace oddsmith::report::html
