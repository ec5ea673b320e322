#include "oddsmith/story/transcript.h"

#include <fmt/format.h>

namespace oddsmith::story {

std::string readings_text(const std::vector<Reading>& readings) {
  std::string text;
  for (const auto& [term, value] : readings)
    text += fmt::format("{}{} = {:.6g}", text.empty() ? "" : ", ", term, value);
  return text;
}

}  // namespace oddsmith::story
