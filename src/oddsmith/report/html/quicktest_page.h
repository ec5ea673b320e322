#pragma once

#include "oddsmith/report/html/page.h"
#include "oddsmith/report/quicktest.h"

namespace oddsmith::report::html {

Page quicktest_page(const QuicktestRun& run);

}  // namespace oddsmith::report::html
