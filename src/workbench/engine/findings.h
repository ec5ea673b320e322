// What a run found, as the cards of a report have it.
#pragma once

#include "oddsmith/report/html/page.h"
#include "oddsmith/run/story/threadtest.h"
#include "workbench/engine/files.h"

namespace oddsmith::workbench {

// With what a report leaves to its later sections: the smaller faults, and all that was not reached.
std::vector<report::html::Finding> full_findings(const run::ThreadtestResult& run, const Json& player);

Json findings_json(const std::vector<report::html::Finding>& findings);

}  // namespace oddsmith::workbench
