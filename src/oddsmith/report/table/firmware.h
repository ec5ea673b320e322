// The results of the firmware commands, as text and as JSON.
#pragma once

#include <string>
#include <string_view>

#include "oddsmith/report/json.h"
#include "oddsmith/table/firmware_result.h"

namespace oddsmith::report {

std::string firmware_text(const table::FirmwareBuild& build);
Json firmware_json(std::string_view command, const table::FirmwareBuild& build);

std::string simulation_text(const table::FirmwareBuild& build, const table::Simulation& simulation);
Json simulation_json(const table::FirmwareBuild& build, const table::Simulation& simulation);

}  // namespace oddsmith::report
