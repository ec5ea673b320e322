// Keeps a user's text from steering the terminal. The characters that could are the controls (C0, DEL and
// C1), the separators of lines and paragraphs, and the marks, embeddings, overrides and isolates of
// direction.
#pragma once

#include <string>
#include <string_view>

namespace oddsmith {

// On one line. Tabs and line breaks become spaces; the others, and bytes that are not UTF-8, become U+FFFD.
std::string printable(std::string_view text);

// Likewise, but it keeps each "\n".
std::string printable_lines(std::string text);

// For JSON and TOML, where \u202e loses nothing. It too keeps each "\n".
std::string with_unicode_escapes(std::string text);

}  // namespace oddsmith
