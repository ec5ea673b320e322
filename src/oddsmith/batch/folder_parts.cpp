#include "oddsmith/batch/folder_parts.h"

#include <algorithm>
#include <array>

#include "oddsmith/batch/digest.h"
#include "oddsmith/os/paths.h"

namespace oddsmith::batch {

namespace fs = std::filesystem;

bool is_begun(const fs::path& root) {
  std::error_code absent;
  return fs::is_empty(root / locks_name, absent);
}

bool is_batch_folder(const fs::path& root) {
  std::error_code absent;
  return fs::exists(root / job_copy_name, absent) && (is_begun(root) || fs::exists(root / stored_job_name));
}

bool is_part_of(const fs::path& root, const fs::path& place) {
  constexpr std::array names = {stored_job_name, locks_name, results_csv_name, results_json_name, "inputs",
                                "shards",        "logs"};
  return std::ranges::count(names, *place.lexically_relative(root).begin()) > 0;
}

std::optional<fs::path> twin_in(const fs::path& root, const fs::path& file) {
  if (!fs::is_regular_file(file) || !is_batch_folder(root)) return std::nullopt;
  for (const fs::path& copy : fs::directory_iterator(root / "inputs")) {
    const std::string stored = copy.filename().string();
    const bool is_namesake = copy == root / job_copy_name
                                 ? file.extension() == ".toml"
                                 : stored.substr(stored.find('-') + 1) == file.filename();
    if (std::error_code no_file; is_namesake || (fs::file_size(copy, no_file) == fs::file_size(file) &&
                                                 digest_of_file(copy) == digest_of_file(file)))
      return copy;
  }
  if (fs::hard_link_count(file) == 1) return std::nullopt;
  for (const fs::path& part : fs::recursive_directory_iterator(root)) {
    if (is_part_of(root, part) && os::is_same_file(part, file)) return part;
  }
  return std::nullopt;
}

}  // namespace oddsmith::batch
