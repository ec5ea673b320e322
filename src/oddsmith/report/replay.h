#pragma once

#include <nlohmann/json_fwd.hpp>

#include "oddsmith/story/transcript.h"

namespace oddsmith::report {

std::string replay_text(const story::Story& story, std::uint64_t seed, const story::Transcript& transcript);
nlohmann::ordered_json replay_json(const story::Story& story, std::uint64_t seed,
                                   const story::Transcript& transcript);

}  // namespace oddsmith::report
