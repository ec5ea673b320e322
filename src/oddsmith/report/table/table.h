// The results of `table run` and `table sweep`, as text and as JSON.
#pragma once

#include <array>
#include <string>

#include "oddsmith/report/html/page.h"
#include "oddsmith/report/json.h"
#include "oddsmith/run/table/show.h"
#include "oddsmith/run/table/sweep.h"

namespace oddsmith::report {

// "shift 4, hot 1, explode 250"
std::string table_rule_text(table::Rule rule);
Json table_rule_json(table::Rule rule);

std::string table_run_text(const run::TableRunResult& run);
Json table_run_json(const run::TableRunResult& run);

inline constexpr std::array board_fate_names = {"lives", "dies", "freezes", "cycles"};
std::string table_sweep_text(const run::TableSweepResult& run);
Json table_sweep_json(const run::TableSweepResult& run);
html::Page table_sweep_page(const run::TableSweepResult& run);

}  // namespace oddsmith::report
