// Markdown as GitHub and GitLab read it.
#pragma once

#include "oddsmith/report/text/text.h"

namespace oddsmith::report {

// A user's text, set as code: the one form in which nothing becomes markup, a link, an emoji or a mention.
// It is safe in a table's cell, and is cut short if it is long.
std::string markdown_code(std::string_view text);

// The first row has the headings. Below that, the cells of column `users` are a user's text.
std::string markdown_table(const TextTable& table, std::size_t users);

}  // namespace oddsmith::report
