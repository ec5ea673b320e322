// A measure's percentiles in words and in JSON, whether they were sampled or worked out.
#pragma once

#include "oddsmith/report/html/markup.h"
#include "oddsmith/report/json.h"
#include "oddsmith/stats/percentile.h"

namespace oddsmith::report {

// Adds `percentiles` and `percentile_error`, which are null without a table.
void add_percentiles_json(Json& measure, const std::optional<stats::PercentileTable>& table);
// Indented lines. Without a table, they say that stored shards lack it.
std::string percentiles_text(const std::optional<stats::PercentileTable>& table);

namespace html {
Html percentiles_block(const std::optional<stats::PercentileTable>& table);
}  // namespace html

}  // namespace oddsmith::report
