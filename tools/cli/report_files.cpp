#include "tools/cli/report_files.h"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <stdexcept>
#include <system_error>

#include "oddsmith/batch/shell.h"
#include "oddsmith/io/files.h"
#include "tools/cli/common_flags.h"

namespace oddsmith::cli {
namespace {

std::string command_line() {
  return "oddsmith " + batch::shell_words({program_arguments().begin(), program_arguments().end()});
}

// Empty for what cannot be a path.
std::filesystem::path resolved(std::string_view name) {
  std::error_code ignored;
  const auto path = std::filesystem::weakly_canonical(std::filesystem::absolute(name, ignored), ignored);
  return path.has_filename() ? path : path.parent_path();
}

// Before the work, which may be long, rather than after it.
void check_report_path(const std::string& path) {
  namespace fs = std::filesystem;
  if (path == "-") return;
  if (path.empty() || path.starts_with("--"))
    throw std::invalid_argument("needs a file's name, or - for standard output");
  if (fs::is_directory(path)) throw std::invalid_argument(path + " is a folder");
  const fs::path file = resolved(path), folder = file.parent_path();
  const auto times_named = [](const fs::path& wanted) {
    return std::ranges::count_if(program_arguments(), [&](std::string_view argument) {
      return resolved(argument.substr(argument.starts_with("--") ? argument.find('=') + 1 : 0)) == wanted;
    });
  };
  if (fs::is_regular_file(file) && times_named(file) > 1) {
    throw std::invalid_argument(path + " is named twice, and the report would overwrite it");
  }
  // As with `batch run --out`, the command may be about to make the folder.
  if (fs::is_other(path) || (!fs::exists(folder) && times_named(folder) > 0)) return;
  if (access(folder.c_str(), W_OK) != 0)
    throw std::system_error(errno, std::generic_category(), "cannot write " + path);
}

void add_report_flag(Flags& flags, const char* name, const char* help, std::string& path,
                     const std::string& other_path) {
  flags.add(name, "FILE", help, [&path, &other_path](const std::string& given) {
    check_report_path(given);
    if (given == other_path) throw std::invalid_argument("--html and --dot cannot both go to " + given);
    path = given;
  });
}

void write_report(const std::string& path, std::string_view text) {
  path == "-" ? print(text) : io::write_file(path, text);
}

}  // namespace

std::span<char* const>& program_arguments() {
  static std::span<char* const> arguments;
  return arguments;
}

void ReportFiles::declare(Flags& flags) {
  add_report_flag(flags, "--html", "Write a page with charts, which opens offline", html_path_, dot_path_);
}

void ReportFiles::declare_dot(Flags& flags) {
  add_report_flag(flags, "--dot", "Write the flow diagram for Graphviz; - for standard output", dot_path_,
                  html_path_);
}

void ReportFiles::deliver(std::string_view summary, const std::function<report::html::Page()>& page,
                          const std::function<std::string()>& dot) const {
  if (html_path_ != "-" && dot_path_ != "-") print(summary);
  if (wants_page()) write_report(html_path_, report::html::page_text(page(), command_line()));
  if (wants_dot()) write_report(dot_path_, dot());
}

}  // namespace oddsmith::cli
