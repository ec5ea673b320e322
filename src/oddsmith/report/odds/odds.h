// A sampler's exact odds, for scripts and for people.
#pragma once

#include "oddsmith/report/html/page.h"
#include "oddsmith/report/json.h"
#include "oddsmith/run/odds/odds.h"

namespace oddsmith::report {

Json odds_json(const run::OddsResult& run);
std::string odds_text(const run::OddsResult& run);

namespace html {
Page odds_page(const run::OddsResult& run);
}  // namespace html

}  // namespace oddsmith::report
