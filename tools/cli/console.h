// The terminal and the files that a command is run with, and the flags that choose among them.
#pragma once

#include "oddsmith/report/html/page.h"
#include "oddsmith/report/json.h"
#include "oddsmith/run/host.h"
#include "oddsmith/run/options.h"

namespace oddsmith::cli {

enum class Flag {
  machine,     // --jobs and --simd
  one_stream,  // the same two, where they change nothing
  json,
  html,
  dot,
};

// A result in each of its forms. Only those that are asked for are made.
struct Views {
  std::function<std::string()> text;
  std::function<report::Json()> json;
  std::function<report::html::Page()> page = nullptr;
  std::function<std::string()> dot = nullptr;
};

// They refer to the result.
template <class Result, class... Report>
Views views_of(const Result& result, Report... reports) {
  return {[&result, reports] { return reports(result); }...};
}

struct Console {
  unsigned jobs = 0;
  bool json = false;
  std::string html_path, dot_path;

  run::Options options(const std::vector<Flag>& flags);
  // From the call of its control(), a first Ctrl-C or SIGTERM cancels the work instead of ending the program,
  // and progress shows on standard error if that is a terminal.
  run::Host host() const;

  // Prints the text or the JSON, and then makes the files that were asked for. One named "-" is printed
  // instead.
  void show(const Views& views) const;
  // Likewise, with what is to be printed in hand.
  void deliver(std::string_view summary, const Views& views) const;
};

// Writes to standard output, after wiping any progress line. Throws if the write fails.
void print(std::string_view text);
// To standard error.
void print_note(const std::string& text);
void print_repairs(const std::vector<std::string>& repairs, std::size_t most);

}  // namespace oddsmith::cli
