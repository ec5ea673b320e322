// What the threads did at each line of an ink story's source.
#pragma once

#include "oddsmith/report/html/markup.h"
#include "oddsmith/run/story/threadtest.h"

namespace oddsmith::report::html {

// What is said beside a line, if anything.
struct LineNote {
  std::string words = {};
  Colour colour = Colour::grey;
  std::optional<std::uint64_t> example = {};  // a thread
};

struct SourceLine {
  const threads::Source* source = nullptr;
  bool is_heading = false;
  // That reach it, or take the choice. None for a line that does nothing.
  std::optional<std::uint64_t> threads = {};
  LineNote note = {};
};

// File by file. A compiled story has none.
std::vector<SourceLine> source_lines(const run::ThreadtestResult& run);

// "4.90% die here"
LineNote death_note(const stats::Sighting& deaths, std::uint64_t threads);
// For an option that no thread was offered.
LineNote unoffered_note(const run::ThreadtestResult& run);

}  // namespace oddsmith::report::html
