// A sampler's exact odds, for scripts and for people.
#pragma once

#include <string>

#include "oddsmith/odds/odds.h"
#include "oddsmith/report/json.h"

namespace oddsmith::report {

Json odds_json(const odds::SamplerSpec& sampler, const odds::Odds& result);
std::string odds_text(const odds::Odds& result);

}  // namespace oddsmith::report
