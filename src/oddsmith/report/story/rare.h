// The chance of a rare outcome. Its words come from its JSON, so that a table of many runs can have them too.
#pragma once

#include "oddsmith/rare/estimate.h"
#include "oddsmith/report/html/page.h"
#include "oddsmith/report/json.h"

namespace oddsmith::report {

// Adds the key "rare", if there is an estimate.
void add_rare(Json& result, const std::optional<rare::Estimate>& estimate);
// Empty without one.
std::string rare_text(const std::optional<rare::Estimate>& estimate);
// As the page's first finding.
void add_rare(html::Page& page, const std::optional<rare::Estimate>& estimate);

// These read what is under that key. "rare ascension", and "2.39e-09 (2.2e-09 to 2.6e-09)".
std::string rare_heading(const Json& rare);
std::string rare_cell(const Json& rare);

}  // namespace oddsmith::report
