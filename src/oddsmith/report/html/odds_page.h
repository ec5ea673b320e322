#pragma once

#include "oddsmith/odds/odds.h"
#include "oddsmith/report/html/page.h"

namespace oddsmith::report::html {

Page odds_page(const odds::SamplerSpec& sampler, const odds::Odds& result);

}  // namespace oddsmith::report::html
