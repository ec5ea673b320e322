// Where states are kept. A state saves following a point again for each way there, and costs memory. So one
// is kept where many ways meet and go on, as at a deck, and none at each of its cards. A wrong guess costs
// time or memory and nothing else.
#pragma once

#include "oddsmith/story/exact/flow.h"
#include "oddsmith/story/exact/plan.h"

namespace oddsmith::story::exact {

// By point. Every cycle has one.
std::vector<bool> cut_points(Plan& plan, const Flow& flow);

}  // namespace oddsmith::story::exact
