// The results of `table run` and `table sweep`, as text and as JSON.
#pragma once

#include <array>
#include <string>

#include "oddsmith/report/json.h"
#include "oddsmith/table/run.h"
#include "oddsmith/table/sweep.h"

namespace oddsmith::report {

// "shift 4, hot 1, explode 250"
std::string table_rule_text(table::Rule rule);
Json table_rule_json(table::Rule rule);

std::string table_run_text(const table::RunRequest& request, const table::RunResult& result);
Json table_run_json(const table::RunRequest& request, const table::RunResult& result);

inline constexpr std::array board_fate_names = {"lives", "dies", "freezes", "cycles"};
// What was run: the starts, the board and the generations.
std::string table_sweep_setting(const table::SweepRequest& request, const table::SweepResult& result);
// The best `most_rows` rules.
std::string table_sweep_text(const table::SweepRequest& request, const table::SweepResult& result,
                             std::size_t most_rows);
Json table_sweep_json(const table::SweepRequest& request, const table::SweepResult& result);

}  // namespace oddsmith::report
