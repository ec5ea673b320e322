// Stories from text in memory, and what a reader sees of them on the plain player.
#pragma once

#include <map>

#include "oddsmith/ink/plain/player.h"
#include "oddsmith/ink/story.h"

namespace oddsmith::ink {

using Files = std::map<std::string, std::string>;

// The main file is main.ink.
Story story_of(std::string_view source, const Files& includes = {});
Story story_of_json(std::string_view json);
Story story_at(const std::string& path);

// Chance that the story does not seed always gives 0.
Question run_to_choice(plain::Player& player);

// The text, with "#tag" lines after their line, "[one|two]" for each set of choices, and "error: ..." or
// "stalled" if it stops badly. `choices` count from 1.
std::string read(const Story& story, const std::vector<std::uint32_t>& choices = {});
std::string read(std::string_view source, const std::vector<std::uint32_t>& choices = {});

// "ending:home", "threadkiller:hall" or "loopybooby"
std::string label_of(const Story& story, const threads::Outcome& outcome);
std::map<std::string, std::uint64_t> outcome_counts(const Story& story, const threads::ThreadTally& tally);

}  // namespace oddsmith::ink
