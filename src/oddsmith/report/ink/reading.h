// One thread of an ink story, as its reader would see it.
#pragma once

#include "oddsmith/report/json.h"
#include "oddsmith/threads/transcript.h"

namespace oddsmith::report {

std::string reading_text(const threads::Transcript& transcript);
// Adds the turn's text, tags and choices to `event`.
Json reading_json(const threads::Turn& turn, Json event);

Json choices_json(const threads::Turn& turn);
// {"file", "line"}. In compiled JSON, the file has the path after a colon, and the line is null.
Json location_json(const Location& location);

}  // namespace oddsmith::report
