// Which terms decide a role's choice: Sobol indices for an outcome that is a category, not a number.
//
// Samples are paired. Each is decided again with one term taken from its partner, and the variance of a
// choice is the chance V that two samples choose differently. Then (Saltelli's and Jansen's estimators)
//   total       = P(the choice changes) / V
//   first order = (V - P(it differs from the partner's)) / V
#pragma once

#include "oddsmith/parallel/driver.h"
#include "oddsmith/story/pies.h"

namespace oddsmith::story {

// This many give an index to about 0.002, so a longer quicktest spends no more on them.
inline constexpr std::uint64_t most_sensitivity_samples = 1U << 20;

struct Influence {
  Expr term;
  double first_order = 0;  // the share of the choice's variance that the term explains alone
  double total = 0;        // and together with others
};

struct Sensitivity {
  std::uint64_t samples = 0;     // in pairs that both have a reactor
  double variance = 0;           // 0 if the choice is always the same
  double chance = 0;             // the total index of all that is not a term: random calls, casting, choosing
  std::vector<Influence> terms;  // highest total first
};

// One for each role, from the first of a quicktest's `samples`. If cancelled, some are missing.
std::vector<Sensitivity> sensitivities(const Story& story, const std::vector<RoleRef>& roles,
                                       std::uint64_t seed, std::uint64_t samples,
                                       const parallel::Control& control = {});

}  // namespace oddsmith::story
