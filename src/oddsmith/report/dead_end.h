// Why nobody could act.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "oddsmith/story/transcript.h"

namespace oddsmith::report {

// For a turn that has no next event: a sentence, or an indented line, for each closed door.
std::vector<std::string> reason_sentences(const story::World& world, const story::Turn& turn);
std::string reasons_text(const story::World& world, const story::Turn& turn);
nlohmann::ordered_json reasons_json(const story::World& world, const story::Turn& turn);

}  // namespace oddsmith::report
