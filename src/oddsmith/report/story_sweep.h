// One story test at several values of its constants.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include <string>

namespace oddsmith::report {

// `runs` is [{"constants": the swept ones, "result": a quicktest's or a threadtest's JSON}]. Gives a table of
// the outcomes, or one for each role, with a row for each run.
std::string story_sweep_text(const nlohmann::ordered_json& runs);

}  // namespace oddsmith::report
