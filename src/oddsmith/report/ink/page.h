// The parts of a threadtest's page that only an ink story has.
#pragma once

#include "oddsmith/report/ink/ink.h"

namespace oddsmith::report::html {

// With the verdicts on claims, and what every story says of its endings, each in its place.
std::vector<Finding> ink_findings(const run::ThreadtestResult& run, std::vector<Finding> verdicts,
                                  Finding endings);

Section ink_faults_section(const run::ThreadtestResult& run);
Section shipped_section(const run::ThreadtestResult& run);
Section knots_section(const run::ThreadtestResult& run);
Section source_section(const run::ThreadtestResult& run);

}  // namespace oddsmith::report::html
