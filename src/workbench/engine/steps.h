// One thread to read, with each step linked to its line. Of a long one, only the first and the last steps.
#pragma once

#include "oddsmith/routes/route.h"
#include "oddsmith/threads/playable.h"
#include "workbench/engine/files.h"

namespace oddsmith::workbench {

// Both are {"start", "steps", "end": {"kind", "name", "reasons"}}.
Json thread_json(const threads::Playable& story, std::uint64_t seed, std::uint64_t number,
                 const Places& places);
Json route_json(const threads::Playable& story, const routes::Route& route, const Places& places);

// The first thread in the range that has this outcome, which is named as by subject_of().
std::optional<std::uint64_t> first_thread_with(const std::string& subject, const threads::Playable& story,
                                               std::uint64_t seed, parallel::Range threads);

}  // namespace oddsmith::workbench
