#include "oddsmith/batch/merge.h"

#include <algorithm>
#include <set>

#include "oddsmith/base/detailed_error.h"
#include "oddsmith/report/story/side_by_side.h"

namespace oddsmith::batch {
namespace {

void require_every_shard(const Folder& folder) {
  const report::BatchStatus status = folder.survey();
  if (status.is_complete()) return;
  const auto is_sound = [](const report::ShardStatus& shard) {
    return shard.state == report::ShardStatus::State::complete;
  };
  const auto first = std::ranges::find_if_not(status.shards, is_sound);
  throw DetailedError(
      fmt::format("cannot merge {}:", folder.root().string()),
      status.obstacles_text() +
          (first == status.shards.end()
               ? "Nothing else is in the way."
               : fmt::format(
                     "Give the folder to `batch run` or `batch submit` to finish them, beginning with {}",
                     printable(folder.shard_path(first - status.shards.begin())))));
}

// Every shard's file holds its pieces in the order of the runs, so one pass through each serves them all.
class ShardTallies {
 public:
  explicit ShardTallies(const Folder& folder) : folder_(folder) {
    constexpr std::size_t bytes_for_all = 16U << 20, fewest_bytes = 256, most_bytes = 1U << 20;
    const std::uint64_t shards = folder.job().shards;
    readers_.reserve(shards);
    for (std::uint64_t shard = 0; shard < shards; ++shard) {
      within({folder_.shard_path(shard)}, "", [&] {
        readers_
            .emplace_back(std::bind_front(&ShardTallies::read, this, shard),
                          std::clamp<std::size_t>(bytes_for_all / shards, fewest_bytes, most_bytes))
            .heading();
        advance(shard);
      });
    }
  }

  // The runs must come in order.
  void merge_into(run::Work& work, std::uint64_t run) {
    while (!waiting_.empty() && waiting_.begin()->first == run) {
      const std::uint64_t shard = waiting_.extract(waiting_.begin()).value().second;
      within({folder_.shard_path(shard)}, "", [&] {
        work.merge(readers_[shard].tally());
        advance(shard);
      });
    }
  }

 private:
  static void require_unchanged(bool holds) {
    if (!holds) throw Error("it was replaced during the merge; merge again when no shard is running");
  }

  // There may be more shards than a process can keep open.
  std::string read(std::uint64_t shard, std::uint64_t offset, std::size_t size) const {
    const os::ReadAt file = os::open_for_parts(folder_.shard_path(shard));
    if (shard < readers_.size()) {
      const std::string& line = readers_[shard].first_line();
      require_unchanged(file(0, line.size()) == line);
    }
    return file(offset, size);
  }

  void advance(std::uint64_t shard) {
    ShardReader& reader = readers_[shard];
    if (!reader.has_piece()) return;
    const PieceProgress part = reader.next_piece();
    require_unchanged(part.is_complete());
    waiting_.emplace(part.piece.run, shard);
  }

  const Folder& folder_;
  std::vector<ShardReader> readers_;
  std::set<std::pair<std::uint64_t, std::uint64_t>> waiting_;  // the next run of each shard, and the shard
};

}  // namespace

bool merge_shards(Folder& folder, const parallel::Control& control,
                  const std::function<void(const report::Json& run, bool failed)>& take) {
  require_every_shard(folder);
  ShardTallies tallies(folder);
  for (std::size_t i = 0, runs = folder.job().runs.size(); i < runs; ++i) {
    if (control.progress) control.progress(i, runs);
    const std::unique_ptr<run::Work> work = folder.work(i);
    if (control.cancelled()) return false;
    tallies.merge_into(*work, i);
    const run::WorkResult result = work->result({.jobs = control.jobs, .cancel = control.cancel});
    if (control.cancelled()) return false;
    const Run& run = folder.job().runs[i];
    report::Json json = {{"name", run.name}, {"constants", run.constants}};
    json["result"] = report::result_json(result);
    take(json, run::status_of(result) == run::Status::failed);
  }
  folder.remove_drafts();
  return true;
}

std::vector<std::string> swept_names(const Job& job) {
  std::vector<std::string> names;
  const auto add = [&names](const std::string& name) {
    if (std::ranges::find(names, name) == names.end()) names.push_back(name);
  };
  for (const Run& run : job.runs) {
    for (const auto& constant : run.constants.items()) {
      add(constant.key());
    }
    if (std::ranges::count(run.arguments, "--player", &Argument::flag) > 1)
      add(report::player_key(run.constants));
  }
  return names;
}

}  // namespace oddsmith::batch
