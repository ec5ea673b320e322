// What became of a claim, in words and in JSON: alike for a threadtest, a sweep, a batch and a tuning.
#pragma once

#include "oddsmith/report/html/page.h"
#include "oddsmith/report/json.h"
#include "oddsmith/threads/expectation.h"

namespace oddsmith::report {

// "ok", "FAILED" or "UNDECIDED", for a verdict's name.
std::string verdict_label(std::string_view verdict);

// A share as a percentage, or a measure's value.
std::string figure_text(const threads::Expectation& claim, double value);
// "4.86% to 4.94%"
std::string interval_text(const threads::Expectation& claim, const stats::Interval& interval);
// "about 3,900,000 samples would settle it", or the judgement's `obstacle`.
std::string settling_text(std::optional<std::uint64_t> samples, std::string_view obstacle);
// "it is 4.90%", and what more there is to say if that does not decide it.
std::string judgement_text(const threads::Expectation& claim, const threads::Judgement& judgement);

Json judgement_json(const threads::Expectation& claim, const threads::Judgement& judgement);
html::Finding judgement_finding(const threads::Expectation& claim, const threads::Judgement& judgement);

}  // namespace oddsmith::report
