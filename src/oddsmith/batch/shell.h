// Other programs, and words for bash.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace oddsmith::batch {

// One word that bash takes as this very text. It is always on one line.
std::string shell_word(std::string_view text);
std::string shell_words(const std::vector<std::string>& words);

// Runs a program from the PATH, with no shell, and returns what it printed. Its errors go to ours.
// Throws std::runtime_error if it cannot start or fails.
std::string program_output(const std::vector<std::string>& arguments, std::string_view input = "");

}  // namespace oddsmith::batch
