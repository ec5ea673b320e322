// Words for bash.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace oddsmith::batch {

// One word that bash takes as this very text. It is always on one line.
std::string shell_word(std::string_view text);
std::string shell_words(const std::vector<std::string>& words);

}  // namespace oddsmith::batch
