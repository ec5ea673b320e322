// Summaries of what holds an actor or one of some names, whose mean would say nothing.
#pragma once

#include <span>

#include "oddsmith/report/html/charts.h"
#include "oddsmith/report/json.h"
#include "oddsmith/stats/summary.h"

namespace oddsmith::report {

// Empty for an amount.
using ValueNames = std::span<const std::string>;

// "war 63.10%", for the commonest.
std::string commonest_text(const stats::Summary& summary, ValueNames names);
std::string named_shares_text(const stats::Summary& summary, ValueNames names);
// Adds `names` to a summary's JSON, unless it is of an amount.
void add_named_shares(Json& json, const stats::Summary& summary, ValueNames names);

namespace html {
Html named_shares_chart(const stats::Summary& summary, ValueNames names);
}

}  // namespace oddsmith::report
