// The frame of every report: a title, the findings in words, sections of pictures, and how it was made.
#pragma once

#include <cstdint>
#include <set>

#include "oddsmith/report/html/markup.h"

namespace oddsmith::report::html {

struct Finding {
  Colour colour = Colour::blue;
  std::string label;  // says in a word or two what the colour says
  std::string headline;
  std::vector<std::string> details = {};
};

Finding verdict_finding(bool holds, std::string_view claim, std::string_view observed);

struct Section {
  std::string title;
  std::string guide;  // how to read it
  Html body;
};

struct Page {
  std::string command;  // "threadtest"
  std::string title;
  std::string setting;            // what was run
  std::set<std::uint64_t> seeds;  // none for exact results
  std::vector<Finding> findings = {};
  std::vector<Section> sections = {};  // those without a body are left out
};

// One file that needs no other, no network and no script.
std::string page_text(const Page& page, std::string_view command_line);

}  // namespace oddsmith::report::html
