// The values that watched threads ended with, at each outcome.
#pragma once

#include "oddsmith/report/story/named_values.h"
#include "oddsmith/threads/playable.h"

namespace oddsmith::report {

// "0.35 ± 0.12": the mean and the standard deviation. Of names, the commonest.
std::string spread_text(const stats::Summary& summary, ValueNames names);

// The terms that best tell the outcomes apart, as places in its terms.
// Those that never vary are left out.
std::vector<std::size_t> telling_terms(const threads::EndValues& watch);
std::string end_values_text(const threads::Outline& outline, const threads::EndValues& watch);
// null for an outcome that was not watched.
Json end_values_json(const threads::Outline& outline, const threads::EndValues& watch,
                     const threads::Outcome& outcome);

}  // namespace oddsmith::report
