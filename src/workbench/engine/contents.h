// What a story has, for the page's lists and sliders. It is known before any thread is played.
#pragma once

#include "oddsmith/run/story/story_request.h"
#include "workbench/engine/files.h"

namespace oddsmith::workbench {

Json contents_json(const run::StoryFile& file, const Places& places);

// "ending:flee", as a claim or a player's aim names it.
std::string subject_of(const threads::Outline& outline, const threads::Outcome& outcome);

}  // namespace oddsmith::workbench
