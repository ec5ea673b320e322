#pragma once

#include "oddsmith/report/html/page.h"
#include "oddsmith/story/exact/exact.h"

namespace oddsmith::report::html {

Page exact_page(const story::Story& story, const story::exact::Solution& solution);

}  // namespace oddsmith::report::html
