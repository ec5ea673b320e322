// Example threads, played again for the page.
#pragma once

#include "oddsmith/report/html/markup.h"
#include "oddsmith/report/threadtest.h"

namespace oddsmith::report::html {

Colour outcome_colour(story::Outcome::Kind kind);

// The largest threadkillers and loops, each with its cause.
Html fault_examples(const ThreadtestRun& run);
// A thread for each of the commonest endings.
Html ending_examples(const ThreadtestRun& run);

}  // namespace oddsmith::report::html
