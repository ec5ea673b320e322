#pragma once

#include "oddsmith/report/html/page.h"
#include "oddsmith/report/json.h"
#include "oddsmith/run/story/threadtest.h"

namespace oddsmith::report {

std::string threadtest_text(const run::ThreadtestResult& run);
Json threadtest_json(const run::ThreadtestResult& run);

namespace html {
Page threadtest_page(const run::ThreadtestResult& run);
}  // namespace html

}  // namespace oddsmith::report
