// Finds what each of a story's variables is on paper, and has its formulas worked out so that it stays that.
#pragma once

#include "oddsmith/formula/estimate.h"
#include "oddsmith/story/story.h"

namespace oddsmith::story {

// Sampling stops at max_events and can show seven digits of a chance. `exact` has neither limit.
enum class Odds { sampled, exact };

// Sets every node's precision and every variable's width, anew.
void plan_precision(Story& story, Odds odds);

// Of any term but a variable, where history calls count up to `most_events`.
formula::Estimate estimate_of_term(const World& world, const Expr& term, double most_events);

}  // namespace oddsmith::story
