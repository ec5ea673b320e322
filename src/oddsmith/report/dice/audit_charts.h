// A log of dice against what fair dice would give. Each chart is empty if the log cannot show it.
#pragma once

#include "oddsmith/dice/audit.h"
#include "oddsmith/report/html/markup.h"

namespace oddsmith::report::html {

// `kind` is face or total.
Html count_charts(const dice::Audit& audit, dice::Subject::Kind kind);
Html time_charts(const dice::Audit& audit, const dice::Throws& throws);
// The two dice of a throw, and each throw with the next.
Html pair_grids(const dice::Audit& audit, const dice::Throws& throws);
Html group_chart(const dice::Audit& audit, std::size_t most_groups);

}  // namespace oddsmith::report::html
