// Expectations as they are typed. Mistakes throw Error.
#pragma once

#include <functional>

#include "oddsmith/threads/aim.h"

namespace oddsmith::threads {

// "threadkiller<0.1%", "ending:flee=15%+-1%", "flee>=5%", "mean:tension<0.3" or "p90:pulls<400". The
// last two add their formula to `measures` unless it is there.
Expectation parse_expectation(std::string_view text, const Outline& outline,
                              std::vector<std::string>& measures);

// "written", "random", "best:victory", "worst:mean:gold" or "best:victory@80%". A mean adds its formula
// likewise.
PlayStyle parse_play_style(std::string_view text, const Outline& outline, std::vector<std::string>& measures);

// What a claim is about, with no relation: "flee", "threadkiller", "mean:tension" or "p90:pulls".
Expectation parse_subject(std::string_view text, const Outline& outline, std::vector<std::string>& measures);

// A claim about anything else: `read_subject` takes what stands before the relation.
Expectation parse_claim(std::string_view text,
                        const std::function<void(Expectation&, std::string_view)>& read_subject);

}  // namespace oddsmith::threads
