#include "oddsmith/threads/transcript.h"

#include <fmt/format.h>

#include "oddsmith/threads/value_text.h"

namespace oddsmith::threads {

std::string readings_text(const std::vector<Reading>& readings) {
  std::string text;
  for (const auto& [term, value] : readings)
    text += fmt::format("{}{} = {}", text.empty() ? "" : ", ", term, value_text(value));
  return text;
}

}  // namespace oddsmith::threads
