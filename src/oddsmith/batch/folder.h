// A job's output folder, which holds all that its shards need:
//
//   batch.json   the Job; written last, so a folder that has it is whole
//   inputs/      copies of the job file and of the files that it names
//   shards/      3-of-8.shard, replaced whole at each save
//   .locks       lock I for shard I, and one for setting up; made first, so a folder that has it is a batch's
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <set>

#include "oddsmith/batch/folder_parts.h"
#include "oddsmith/batch/locks.h"
#include "oddsmith/batch/shard.h"
#include "oddsmith/report/batch/batch.h"

namespace oddsmith::batch {

// Has every run's command check it, and fills in the extents.
void measure_runs(Job& job, const run::Host& host);

class Folder {
 public:
  // Sets the folder up, unless it has a job already; any number of processes may try at once.
  static void create(const std::filesystem::path& root, Job job, std::string_view job_file,
                     const run::Host& host);
  static bool has_job(const std::filesystem::path& root);
  // Of a folder without a job. Throws Error unless it is new, empty or was begun for this job file.
  static void check_vacant(const std::filesystem::path& root, std::string_view job_file);

  // Throws Error if there is no job there, or it is damaged.
  Folder(std::filesystem::path root, run::Host host);

  const std::filesystem::path& root() const { return root_; }
  const Job& job() const { return job_; }
  void note(const std::string& text) const { host_.note(text); }
  const Locks& locks() const { return locks_; }
  // Throws Error, naming the difference, if the folder holds another.
  void check_job_is(Job job) const;
  // Reads the copies of its inputs, which it checks the first time.
  std::unique_ptr<run::Work> work(std::size_t run);

  std::string json_path() const { return root_ / results_json_name; }
  std::string csv_path() const { return root_ / results_csv_name; }
  std::string shard_path(std::uint64_t index) const;
  Shard blank_shard(std::uint64_t index) const;
  // Empty if it has no file. Throws Error, with the path, if the file is not that shard.
  // Stories that an earlier stream version played count only if it played them all.
  std::optional<Shard> load(std::uint64_t index, const TakeTally& take = nullptr) const;
  void save(const Shard& shard, const TallyOf& tally_of) const;

  // Reads every shard.
  report::BatchStatus survey() const;
  // Those that processes left when they were killed as they saved.
  void remove_drafts() const;

 private:
  std::optional<Shard> load_as_saved(std::uint64_t index, const TakeTally& take = nullptr) const;
  bool was_finished_at(std::uint64_t stream_version) const;

  std::filesystem::path root_;
  run::Host host_;
  Job job_;
  std::string hash_;
  Plan plan_;
  Locks locks_;
  std::set<std::string> checked_inputs_;
  std::map<std::size_t, std::shared_ptr<run::LearnedPlayers>> learned_;  // by run
  mutable std::optional<bool> was_finished_earlier_;
};

}  // namespace oddsmith::batch
