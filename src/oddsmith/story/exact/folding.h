// What the ranges of a world's variables and the values of its constants settle before play.
#pragma once

#include "oddsmith/formula/bounds.h"
#include "oddsmith/story/usage.h"

namespace oddsmith::story::exact {

formula::Bounds bounds_in(const World& world, const Expr& tree);

bool is_finite(const formula::Bounds& bounds);

// Puts its value in place of each part of a formula that has only one, and drops idle inclinations.
void fold(Story& story);

// The least c for which the formula has one effect for all values of `call` from c up; else `never`.
float cap_of(const World& world, const Usage& usage, const Expr& call);

}  // namespace oddsmith::story::exact
