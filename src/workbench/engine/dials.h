// The numbers of a story that an author can drag, and where each is written.
#pragma once

#include "oddsmith/run/story/story_request.h"
#include "workbench/engine/files.h"

namespace oddsmith::workbench {

// [{"name", "value", "kind": real, whole or truth, "span": of the value, or null}]
Json dials_json(const run::StoryFile& file, const Places& places);

}  // namespace oddsmith::workbench
