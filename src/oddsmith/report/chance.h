// The chance of one count, or of two together.
#pragma once

#include <string>

#include "oddsmith/dice/chance.h"
#include "oddsmith/report/json.h"

namespace oddsmith::report {

std::string chance_text(const dice::ChanceQuestion& question, const dice::ChanceAnswer& answer);
Json chance_json(const dice::ChanceQuestion& question, const dice::ChanceAnswer& answer);

}  // namespace oddsmith::report
