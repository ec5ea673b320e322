// Which job, and where it is kept: what `batch run` and `batch submit` share.
#pragma once

#include "oddsmith/batch/launcher.h"
#include "oddsmith/batch/runner.h"

namespace oddsmith::batch {

struct JobRequest {
  std::string job;
  std::string out;
  std::uint64_t shards = 0;  // 0: as many as the folder has, or else one
  Seconds checkpoint = default_checkpoint;

  run::Options job_options();

  // `job` itself, if that is an output folder.
  std::string folder_path() const;
  // Takes "3/8", "auto" or "auto/8". Also settles `shards`, unless that is left to the folder.
  std::uint64_t choose_shard(const std::string& text, const Environment& environment);
  // Sets the folder up if need be. Throws if it has another job, or another number of shards.
  std::unique_ptr<Folder> open(const run::Host& host) const;
  // Throws what open() would for a new folder, and writes nothing.
  void check(const run::Host& host) const;
};

}  // namespace oddsmith::batch
