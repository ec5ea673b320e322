// Why nobody could act.
#pragma once

#include "oddsmith/report/json.h"
#include "oddsmith/threads/transcript.h"

namespace oddsmith::report {

// "[Open the door] is closed: has_key = false (house.ink:12)"
std::string closed_choice_text(const threads::Choice& choice);

// For a turn that has no next event: a sentence, or an indented line, for each closed door.
std::vector<std::string> reason_sentences(const threads::Outline& outline, const threads::Turn& turn);
std::string reasons_text(const threads::Outline& outline, const threads::Turn& turn);
Json reasons_json(const threads::Outline& outline, const threads::Turn& turn);

}  // namespace oddsmith::report
