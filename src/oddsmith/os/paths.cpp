#include "oddsmith/os/paths.h"

namespace oddsmith::os {
namespace {

namespace fs = std::filesystem;

fs::path with_links_followed(const fs::path& path, int& links_left) {
  fs::path result;
  for (const fs::path& step : path) {
    if (step == "..") {
      result = result.parent_path();
    } else if (!step.empty() && step != ".") {
      result /= step;
    }
    if (std::error_code unreadable; !fs::is_symlink(result, unreadable)) continue;
    if (--links_left < 0) throw std::system_error(ELOOP, std::generic_category(), result);
    result = with_links_followed(result.parent_path() / fs::read_symlink(result), links_left);
  }
  return result;
}

}  // namespace

fs::path resolved(const fs::path& path) {
  int links_left = 40;  // as many as Linux follows
  return with_links_followed(fs::absolute(path), links_left);
}

bool is_same_file(const fs::path& first, const fs::path& second) {
  std::error_code absent;
  return fs::is_regular_file(first, absent) && fs::equivalent(first, second, absent);
}

bool is_new_or_empty(const fs::path& folder) {
  const fs::path place = resolved(folder);
  return !fs::exists(place) || (fs::is_directory(place) && fs::is_empty(place));
}

}  // namespace oddsmith::os
