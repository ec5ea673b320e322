// Example threads, played again for the page.
#pragma once

#include "oddsmith/report/html/markup.h"
#include "oddsmith/report/story/threadtest.h"

namespace oddsmith::report::html {

Colour outcome_colour(threads::Outcome::Kind kind);

// The largest threadkillers and loops, each with its cause.
Html fault_examples(const run::ThreadtestResult& run);
// A thread for each of the commonest endings.
Html ending_examples(const run::ThreadtestResult& run);

}  // namespace oddsmith::report::html
