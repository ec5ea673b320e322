// One story test at several values of its constants.
#pragma once

#include "oddsmith/report/html/page.h"
#include "oddsmith/report/json.h"
#include "oddsmith/run/story/exact.h"
#include "oddsmith/run/work_commands.h"

namespace oddsmith::report {

struct StorySweep {
  std::string command;
  bool with_details = true;   // without, it keeps only what its text and its page show
  Json runs = Json::array();  // [{"constants": the swept ones, "result": that test's JSON}]
  bool partial = false;

  void add(const threads::Constants& constants, const run::WorkResult& result);
  void add_exact(const threads::Constants& constants,
                 std::span<const run::ExactResult> results);  // by player
};

// What a table of players shares with these. Each reads the JSON of results.
std::string measure_cell(const Json& measure);
std::string percentiles_cell(const Json& percentiles);
void add_guessed(std::set<std::string>& externals, const Json& result);

// A table of the outcomes, or one for each role, with a row for each run and player.
std::string story_sweep_text(const StorySweep& sweep);
Json story_sweep_json(const StorySweep& sweep);
html::Page story_sweep_page(const StorySweep& sweep);

}  // namespace oddsmith::report
