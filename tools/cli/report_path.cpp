#include "tools/cli/report_path.h"

#include <unistd.h>
#include <algorithm>
#include <filesystem>

#include "oddsmith/base/error.h"

namespace oddsmith::cli {
namespace {

// Empty for what cannot be a path.
std::filesystem::path resolved(std::string_view name) {
  std::error_code ignored;
  const auto path = std::filesystem::weakly_canonical(std::filesystem::absolute(name, ignored), ignored);
  return path.has_filename() ? path : path.parent_path();
}

}  // namespace

std::span<char* const>& program_arguments() {
  static std::span<char* const> arguments;
  return arguments;
}

void check_report_path(const std::string& path) {
  namespace fs = std::filesystem;
  if (path == "-") return;
  if (path.empty() || path.starts_with("--")) throw Error("needs a file's name, or - for standard output");
  if (fs::is_directory(path)) throw Error(path + " is a folder");
  const fs::path file = resolved(path), folder = file.parent_path();
  const auto times_named = [](const fs::path& wanted) {
    return std::ranges::count_if(program_arguments(), [&](std::string_view argument) {
      return resolved(argument.substr(argument.starts_with("--") ? argument.find('=') + 1 : 0)) == wanted;
    });
  };
  if (fs::is_regular_file(file) && times_named(file) > 1)
    throw Error(path + " is named twice, and the report would overwrite it");
  // As with `batch run --out`, the command may be about to make the folder.
  if (fs::is_other(path) || (!fs::exists(folder) && times_named(folder) > 0)) return;
  if (access(folder.c_str(), W_OK) != 0)
    throw std::system_error(errno, std::generic_category(), "cannot write " + path);
}

}  // namespace oddsmith::cli
