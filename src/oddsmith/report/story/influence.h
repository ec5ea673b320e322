// A role's Sobol indices, in words and in JSON.
#pragma once

#include "oddsmith/report/json.h"
#include "oddsmith/story/sensitivity.h"

namespace oddsmith::report {

// "anger decides most of this choice; respect hardly matters."
std::string influence_sentence(const story::World& world, const story::Sensitivity& sensitivity);
std::string influence_text(const story::World& world, const story::Sensitivity& sensitivity);
Json influence_json(const story::World& world, const story::Sensitivity& sensitivity);

}  // namespace oddsmith::report
