// Which files are a batch folder's own, so that nothing else is written over them. folder.h has the layout.
#pragma once

#include <filesystem>
#include <optional>

namespace oddsmith::batch {

inline constexpr const char* stored_job_name = "batch.json";
inline constexpr const char* job_copy_name = "inputs/job.toml";
inline constexpr const char* locks_name = ".locks";
inline constexpr const char* results_csv_name = "results.csv";
inline constexpr const char* results_json_name = "results.json";

// Whether a batch has begun to set it up. The locks are made first.
bool is_begun(const std::filesystem::path& root);
// Whole or not.
bool is_batch_folder(const std::filesystem::path& root);

// Whether a batch in `root` would have `place`, which lies below it. Both are resolved.
bool is_part_of(const std::filesystem::path& root, const std::filesystem::path& place);

// The part that is a hard link to `file`, or the stored input that may be a copy of it. A folder does not
// know where its inputs came from, so their bytes or their names must tell. The job may have had any name in
// .toml.
std::optional<std::filesystem::path> twin_in(const std::filesystem::path& root,
                                             const std::filesystem::path& file);

}  // namespace oddsmith::batch
