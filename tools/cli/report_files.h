// --html and --dot: the reports that go to files.
#pragma once

#include <functional>
#include <span>
#include <string>

#include "oddsmith/report/html/page.h"
#include "tools/cli/flags.h"

namespace oddsmith::cli {

// The program's arguments, which a page quotes.
std::span<char* const>& program_arguments();

class ReportFiles {
 public:
  void declare(Flags& flags);
  void declare_dot(Flags& flags);
  bool wants_page() const { return !html_path_.empty(); }
  bool wants_dot() const { return !dot_path_.empty(); }

  // Prints the summary, and then makes the files that were asked for. One named "-" is printed in its place.
  void deliver(std::string_view summary, const std::function<report::html::Page()>& page,
               const std::function<std::string()>& dot = {}) const;

 private:
  std::string html_path_;
  std::string dot_path_;
};

}  // namespace oddsmith::cli
