// Turns a SweepWeave project into the text of a storyworld file.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace oddsmith::io::sweepweave {

enum class Nudge {
  official,  // x(1 - |d|) + d, within ±0.99
  additive,  // x + d, within ±1
};

struct Imported {
  std::string world;
  std::vector<std::string> repairs;  // the world's opening comment has them too
};

// Whether the text opens as a project does, which no TOML file can.
bool is_project(std::string_view text);

// Throws Error with the file, the place and the cause.
Imported import_project(std::string_view text, const std::string& file_name, Nudge nudge = Nudge::official);

}  // namespace oddsmith::io::sweepweave
