// The results of `rng list`, `rng test` and `rng compare`, as text and as JSON.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "oddsmith/battery/compare.h"
#include "oddsmith/report/json.h"

namespace oddsmith::report {

std::string generator_list_text(std::span<const battery::Generator> generators);
Json generator_list_json(std::span<const battery::Generator> generators);

// `source` names the generator or the file.
std::string battery_text(std::string_view source, const battery::Result& result);
Json battery_json(std::string_view source, const battery::Result& result);

std::string comparison_text(std::span<const battery::Comparison> rows);
Json comparison_json(std::span<const battery::Comparison> rows);

}  // namespace oddsmith::report
