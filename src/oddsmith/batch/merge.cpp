#include "oddsmith/batch/merge.h"

#include <algorithm>

#include "oddsmith/base/detailed_error.h"
#include "oddsmith/report/story/side_by_side.h"

namespace oddsmith::batch {
namespace {

struct SavedTally {
  std::uint64_t shard = 0;
  std::string bytes;
};

std::vector<std::vector<SavedTally>> tallies_by_run(const Folder& folder) {
  std::vector<std::vector<SavedTally>> tallies(folder.job().runs.size());
  const report::BatchStatus status = folder.survey([&](Shard shard) {
    for (PieceProgress& part : shard.pieces)
      tallies[part.piece.run].push_back({shard.index, std::move(part.tally)});
  });
  if (status.is_complete()) return tallies;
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

}  // namespace

bool merge_shards(Folder& folder, const parallel::Control& control,
                  const std::function<void(const report::Json& run, bool failed)>& take) {
  std::vector<std::vector<SavedTally>> tallies = tallies_by_run(folder);
  for (std::size_t i = 0; i < tallies.size(); ++i) {
    if (control.progress) control.progress(i, tallies.size());
    const std::unique_ptr<run::Work> work = folder.work(i);
    if (control.cancelled()) return false;
    for (const SavedTally& tally : std::exchange(tallies[i], {}))
      within({folder.shard_path(tally.shard)}, "", [&] { work->merge(tally.bytes); });
    const run::WorkResult result = work->result({.jobs = control.jobs, .cancel = control.cancel});
    const Run& run = folder.job().runs[i];
    report::Json json = {{"name", run.name}, {"constants", run.constants}};
    json["result"] = report::result_json(result);
    if (control.cancelled()) return false;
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
