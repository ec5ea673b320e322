// The terminal and the files that a command is run with, and the flags that choose among them.
#pragma once

#include <span>

#include "oddsmith/report/html/page.h"
#include "oddsmith/report/json.h"
#include "oddsmith/report/story/repairs.h"
#include "oddsmith/run/host.h"
#include "tools/cli/outputs.h"
#include "tools/cli/terminal.h"

namespace oddsmith::cli {

// `machine` is --jobs and --simd. They limit what a command may use, and never change its result.
enum class Flag { machine, json, html, dot, markdown };

// A result in each of its forms. Only those that are asked for are made. A command whose JSON is too
// large for a tree leaves `json` empty, and prints it itself.
struct Views {
  std::function<std::string()> text;
  std::function<report::Json()> json;
  std::function<report::html::Page()> page = nullptr;
  std::function<std::string()> dot = nullptr;
  std::function<std::string()> markdown = nullptr;
};

// They refer to the result.
template <class Result, class... Report>
Views views_of(const Result& result, Report... reports) {
  return {[&result, reports] { return reports(result); }...};
}

class Console {
 public:
  unsigned jobs = 0;
  bool json = false;
  std::string html_path, dot_path, markdown_path;

  // A command's whole table: the rows of its request, and these flags.
  run::Options options(const run::Options& own, const std::vector<Flag>& flags);
  // Once the table has been filled, and before anything else.
  void check_outputs(const std::string& batch_folder) { outputs_ = {given_, batch_folder}; }
  // Throws if one of the flags was given though it `is_idle`: "--fps has no effect " and `when`.
  void refuse_idle(bool is_idle, std::initializer_list<std::string_view> flags, std::string_view when) const;
  // Whether the summary is printed: no flag has taken standard output for something else.
  bool prints_summary() const;

  // From the call of its control(), a first Ctrl-C or SIGTERM cancels the work instead of ending the program,
  // and progress shows on standard error if that is a terminal.
  run::Host host();

  // Prints the summary or the JSON, and then makes the other forms that were asked for.
  void show(const Views& views) const;

 private:
  void tell_repairs(report::Repairs repairs);

  run::Options given_;
  Outputs outputs_;
  std::vector<report::Repairs> repairs_;
};

// To the file, or for "-" to standard output.
void write_text(const std::string& path, std::string text);

// The program's arguments, which a page quotes.
std::span<char* const>& program_arguments();

}  // namespace oddsmith::cli
