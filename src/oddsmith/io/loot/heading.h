// What a column's heading says of the numbers under it.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

namespace oddsmith::io::loot {

struct Meaning {
  enum class Kind {
    unknown,
    other,     // ids, prices, dates, masses
    quantity,  // how many drop; in a bag, how many tokens
    counts,
    weights,
    chances,
    one_in,
    faces,
  };

  Kind kind = Kind::unknown;
  double whole = 0;        // of chances: 100 for percentages, or 0 if that is not said
  std::string dice = {};   // of faces; empty if they are not named
  bool is_chosen = false;  // by --read-as, which overrules the cells
};

Meaning meaning_of_heading(std::string_view heading);

// The value of --read-as.
Meaning meaning_called(const std::string& name);

// Whether the text holds one of these, in any letter case. A blank stands for the edge of a word.
bool mentions(std::string_view text, std::initializer_list<std::string_view> words);

}  // namespace oddsmith::io::loot
