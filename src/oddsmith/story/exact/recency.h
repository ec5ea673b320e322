// How soon a since() can next be read. Until then it only grows, so values that will all be past its cap by
// then are as good as one.
#pragma once

#include "oddsmith/story/exact/flow.h"
#include "oddsmith/story/exact/plan.h"

namespace oddsmith::story::exact {

// By counter and point: no fewer events than this pass before it is read. Empty for what is no since().
std::vector<std::vector<std::uint8_t>> events_until_read(Plan& plan, const Flow& flow);

// Puts `never` in place of each since() that is past its cap whenever it is read. False if there is none.
bool drop_stale_counters(Plan& plan);

}  // namespace oddsmith::story::exact
