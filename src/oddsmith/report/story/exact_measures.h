// A measure's exact distribution as text, as JSON and as a card.
#pragma once

#include "oddsmith/report/html/markup.h"
#include "oddsmith/report/json.h"
#include "oddsmith/run/story/exact.h"

namespace oddsmith::report {

// Each is empty without measures.
std::string exact_measures_text(const run::ExactResult& run);
Json exact_measures_json(const run::ExactResult& run);

namespace html {
Html exact_measure_cards(const run::ExactResult& run);
}  // namespace html

}  // namespace oddsmith::report
