#include "tools/cli/outputs.h"

#include <unistd.h>
#include <algorithm>

#include "oddsmith/base/error.h"
#include "oddsmith/batch/folder_parts.h"
#include "oddsmith/os/files.h"
#include "oddsmith/os/paths.h"

namespace oddsmith::cli {
namespace {

namespace fs = std::filesystem;
using Writes = run::Option::Writes;

std::string as_typed(const run::Option& row) {
  return row.output == nullptr ? row.name : row.name + " " + *row.output;
}

void check_one_prints(const run::Options& given) {
  const auto first = std::ranges::find_if(given, &run::Option::prints);
  if (first == given.end()) return;
  const auto second = std::ranges::find_if(first + 1, given.end(), &run::Option::prints);
  if (second != given.end())
    throw Error("{} and {} both need standard output; choose one", as_typed(*first), as_typed(*second));
}

bool leads_to(const fs::path& folder, const fs::path& place) {
  return std::ranges::mismatch(folder, place).in1 == folder.end();
}

void check_access(const fs::path& place, const std::string& name) {
  if (access(place.c_str(), W_OK) != 0)
    throw std::system_error(errno, std::generic_category(), "cannot write " + name);
}

void check_folder_can_be_made(fs::path place, const std::string& name) {
  if (fs::is_directory(place)) return;
  while (!fs::exists(place)) place = place.parent_path();
  check_access(place / "", name);
}

// The command is about to make `own_folder`, and the folders on the way to it.
void check_file_can_be_made(const fs::path& place, const std::string& name, const fs::path& own_folder) {
  if (fs::is_directory(place) || name.ends_with('/') || leads_to(place, own_folder))
    throw Error("{} is a folder", name);
  if (fs::exists(place)) check_access(place, name);
  const fs::path folder = place.parent_path();
  if (fs::exists(folder) || !leads_to(folder, own_folder)) check_access(folder / "", name);
}

void check_against_batches(const run::Option& row, const fs::path& place, const fs::path& own_folder) {
  if (row.name == "--csv" && place == own_folder / batch::results_csv_name) return;
  for (fs::path folder = place.parent_path();; folder = folder.parent_path()) {
    if (batch::is_part_of(folder, place) && (folder == own_folder || batch::is_batch_folder(folder)))
      throw Error("{} is part of the batch folder {}; choose another name", as_typed(row), folder.string());
    if (folder == folder.parent_path()) break;
  }
  if (own_folder.empty()) return;
  if (const auto twin = batch::twin_in(own_folder, place))
    throw Error("{} would overwrite a file of the job, which the batch folder has as {}; choose another name",
                as_typed(row), twin->string());
}

}  // namespace

Outputs::Outputs(const run::Options& given, const std::string& batch_folder) {
  check_one_prints(given);
  add({"standard output", "/dev/stdout"});
  const fs::path own_folder = batch_folder.empty() ? "" : os::resolved(batch_folder);
  for (const run::Option& row : given) {
    if (row.output == nullptr || row.prints()) continue;
    // A device or a pipe holds nothing to lose.
    if (row.writes == Writes::file && fs::is_other(*row.output)) continue;
    const fs::path place = os::resolved(*row.output);
    check_against_batches(row, place, own_folder);
    if (row.writes == Writes::folder) {
      check_folder_can_be_made(place, as_typed(row));
    } else {
      check_file_can_be_made(place, as_typed(row), own_folder);
      add({as_typed(row), place});
    }
  }
}

void Outputs::add(File file) {
  for (const File& other : files_) {
    if (other.place == file.place || os::is_same_file(other.place, file.place))
      throw Error("{} and {} are one file; give each its own", other.name, file.name);
  }
  files_.push_back(std::move(file));
}

Input Outputs::open(const std::string& name) const {
  Input input = os::open_file(name);
  for (const File& file : files_) {
    if (os::is_same_file(file.place, name == "-" ? "/dev/stdin" : name))
      throw Error("{} would overwrite {}, which this command reads; choose another name", file.name,
                  input.name);
  }
  return input;
}

}  // namespace oddsmith::cli
