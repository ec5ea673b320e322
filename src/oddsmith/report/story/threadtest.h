#pragma once

#include "oddsmith/report/html/page.h"
#include "oddsmith/report/json.h"
#include "oddsmith/run/story/threadtest.h"

namespace oddsmith::report {

std::string threadtest_text(const run::ThreadtestResult& run);
Json threadtest_json(const run::ThreadtestResult& run);
// As json_text() of that, in a fraction of the time and memory.
std::string threadtest_json_text(const run::ThreadtestResult& run);
// The part of it that a table or a chart of many runs reads. The result need have no details.
Json threadtest_figures_json(const run::ThreadtestResult& run);

namespace html {
Page threadtest_page(const run::ThreadtestResult& run);
// Those of the threads, of which there must be some.
std::vector<Finding> threadtest_findings(const run::ThreadtestResult& run);
}  // namespace html

}  // namespace oddsmith::report
