// Random ink stories that use the whole language, with dead ends, errors and endless loops among them.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace oddsmith::ink {

struct GeneratedStory {
  std::string source;
  std::vector<std::string> measures;
};

// A small one has three short knots, bounded values and no counts, so its states can all be listed.
enum class StorySize { small, large };

GeneratedStory generated_story(std::uint32_t seed, StorySize size);

}  // namespace oddsmith::ink
