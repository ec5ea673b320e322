// Words, tables and the boxes that hold them. Labels wrap, so that no name can overlap another.
#pragma once

#include "oddsmith/report/html/markup.h"
#include "oddsmith/report/text/text.h"

namespace oddsmith::report::html {

// What stands between backticks is set as code.
Html prose(std::string_view sentence);
Html paragraphs(const std::vector<std::string>& sentences);
Html bullets(const std::vector<std::string>& sentences);

// A long one may then wrap after an underscore or a slash, or before a bracket, rather than anywhere.
Html wrappable(std::string_view name);

// The first row has the headings, unless they are given.
Html table_of(const TextTable& table, const std::vector<std::string>& headings = {});

struct Key {
  std::string name;
  Colour colour = Colour::blue;
  std::string_view shape = "block";  // or line, dashed, dots or band
};
Html legend(const std::vector<Key>& keys);

// A titled card. Cards that are `side_by_side` stack on a narrow screen.
Html card(std::string_view title, const Html& body, std::string_view caption = "");
Html side_by_side(const Html& cards);
// Hidden until it is clicked.
Html folded(std::string_view summary, const Html& body);

// 65%, 4.9%, 0.03%: for labels with little room.
std::string short_percent(double share);

}  // namespace oddsmith::report::html
