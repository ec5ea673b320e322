#pragma once

#include <nlohmann/json_fwd.hpp>

#include "oddsmith/story/exact/exact.h"

namespace oddsmith::report {

std::string exact_text(const story::Story& story, const story::exact::Solution& solution);
nlohmann::ordered_json exact_json(const story::Story& story, const story::exact::Solution& solution);

}  // namespace oddsmith::report
