#include "oddsmith/batch/folder.h"

#include <algorithm>
#include <fstream>

#include "oddsmith/base/error.h"
#include "oddsmith/batch/commands.h"
#include "oddsmith/batch/digest.h"
#include "oddsmith/os/files.h"
#include "oddsmith/os/paths.h"
#include "oddsmith/run/story/player_request.h"
#include "oddsmith/simd/draws.h"

namespace oddsmith::batch {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t setup_lock = max_shards;
constexpr std::size_t max_stored_job_bytes = std::size_t{1} << 30;
constexpr const char* repair_advice =
    "remove batch.json from the folder and give the same job file again; its shards will be kept";

std::string input_copy_path(const fs::path& root, const Job& job, std::size_t input) {
  return root / "inputs" / fmt::format("{}-{}", input, fs::path(job.inputs[input].name).filename().string());
}

[[noreturn]] void refuse_folder(const fs::path& root) {
  throw Error("{} holds files that are not this job's; give --out a new or empty folder", root.string());
}

Job read_stored_job(const fs::path& root) {
  if (!Folder::has_job(root))
    throw Error("{} is not the output folder of a batch: it has no batch.json", root.string());
  const std::string path = root / stored_job_name;
  std::ifstream text(path);
  if (!text) throw std::system_error(errno, std::generic_category(), "cannot open " + path);
  if (fs::file_size(path) > max_stored_job_bytes)
    throw Error(Location{path}, "it is over the limit of 1 GiB");
  try {
    Job job = parse_stored_job(text);
    for (std::size_t i = 0; i < job.inputs.size(); ++i) job.inputs[i].path = input_copy_path(root, job, i);
    return job;
  } catch (const LaterFormat& error) {
    throw Error(Location{path}, error.message());
  } catch (const Error& error) {
    if (!is_batch_folder(root)) refuse_folder(root);
    throw Error(Location{path}, "{}; {}", error.message(), repair_advice);
  }
}

void make_folder(const fs::path& path) {
  std::error_code error;
  fs::create_directories(path, error);
  if (error) throw std::system_error(error, "cannot make the folder " + path.string());
}

std::set<std::string> files_ending(const fs::path& folder, std::string_view extension) {
  std::set<std::string> paths;
  std::error_code absent;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, absent)) {
    if (entry.path().extension() == extension) paths.insert(entry.path());
  }
  return paths;
}

}  // namespace

void measure_runs(Job& job, const run::Host& host) {
  for (std::size_t i = 0; i < job.runs.size(); ++i) {
    const std::unique_ptr<run::Work> work = job.work(i, host);
    job.in_run(i, [&] { work->rehearse(); });
    job.runs[i].extent = work->extent();
  }
}

bool Folder::has_job(const fs::path& root) { return fs::exists(root / stored_job_name); }

void Folder::check_vacant(const fs::path& root, std::string_view job_file) {
  if (os::is_new_or_empty(root)) return;
  // Another shard may be setting it up, or may have been killed as it did.
  const fs::path copy = root / job_copy_name;
  if (!is_begun(root) || (fs::exists(copy) && !has_job(root) && digest_of_file(copy) != digest(job_file)))
    refuse_folder(root);
}

void Folder::create(const fs::path& root, Job job, std::string_view job_file, const run::Host& host) {
  if (has_job(root)) return;
  check_vacant(root, job_file);
  measure_runs(job, host);
  make_folder(root);
  const Locks locks(root / locks_name);
  locks.take(setup_lock);
  if (has_job(root)) return;
  for (const char* name : {"inputs", "shards"}) make_folder(root / name);
  os::write_file(root / job_copy_name, job_file);
  for (std::size_t i = 0; i < job.inputs.size(); ++i)
    os::copy_file(job.inputs[i].path, input_copy_path(root, job, i));
  os::write_file(root / stored_job_name, stored_job_text(job));
}

Folder::Folder(fs::path root, run::Host host)
    : root_(std::move(root)),
      host_(std::move(host)),
      job_(read_stored_job(root_)),
      hash_(job_.hash()),
      plan_(job_),
      locks_(root_ / locks_name) {}

void Folder::check_job_is(Job job) const {
  // They only label what the arguments set, and releases have rounded them differently.
  for (std::size_t i = 0; i < std::min(job.runs.size(), job_.runs.size()); ++i)
    job.runs[i].constants = job_.runs[i].constants;
  if (job.hash() == hash_) return;
  std::string difference = "holds another job";
  for (const JobInput& input : job.inputs) {
    const auto stored = std::ranges::find(job_.inputs, input.name, &JobInput::name);
    if (stored != job_.inputs.end() && stored->digest != input.digest)
      difference = fmt::format("was begun before {} changed", input.name);
  }
  throw Error(
      "{} {}. Choose a new --out, or go on with its own copies by giving the folder in place of the job",
      root_.string(), difference);
}

std::unique_ptr<run::Work> Folder::work(std::size_t run) {
  run::Host host = host_;
  host.open = [this](const std::string& path) {
    if (!checked_inputs_.contains(path)) {
      if (!fs::exists(path) ||
          digest_of_file(path) != std::ranges::find(job_.inputs, path, &JobInput::path)->digest)
        throw Error("{} is no longer the file that the job began with; {}", path, repair_advice);
      checked_inputs_.insert(path);
    }
    return host_.open(path);
  };
  host.only_reports = was_finished_earlier_.value_or(false);
  // The next shard and the merge need the same players, who are slow to learn.
  constexpr std::size_t most_runs_remembered = 64;
  std::erase_if(learned_, [](const auto& of_run) { return of_run.second->empty(); });
  if (learned_.size() < most_runs_remembered)
    learned_.try_emplace(run, std::make_shared<run::LearnedPlayers>());
  if (learned_.contains(run)) host.learned = learned_.at(run);
  return job_.work(run, host);
}

std::string Folder::shard_path(std::uint64_t index) const {
  return root_ / "shards" / fmt::format("{}-of-{}.shard", index, job_.shards);
}

Shard Folder::blank_shard(std::uint64_t index) const {
  Shard shard{hash_, simd::stream_version, index, job_.shards};
  for (const Piece& piece : plan_.pieces(index)) shard.pieces.push_back({piece});
  return shard;
}

std::optional<Shard> Folder::load_as_saved(std::uint64_t index, const TakeTally& take) const {
  const std::string path = shard_path(index);
  if (!fs::exists(path)) return std::nullopt;
  const os::ReadAt read = os::open_for_parts(path);
  return within({path}, "", [&] {
    Shard shard = read_shard(read, take);
    check_shard_is(shard, blank_shard(index));
    return shard;
  });
}

bool Folder::was_finished_at(std::uint64_t stream_version) const try {
  for (std::uint64_t index = job_.shards; index-- > 0;) {
    const std::optional<Shard> shard = load_as_saved(index);
    if (!shard || !shard->is_complete() || shard->stream_version != stream_version) return false;
  }
  return true;
} catch (const Error&) {
  return false;
}

std::optional<Shard> Folder::load(std::uint64_t index, const TakeTally& take) const {
  std::optional<Shard> shard = load_as_saved(index, take);
  const auto is_story = [this](const PieceProgress& part) {
    return plays_stories(job_.runs[part.piece.run].command);
  };
  if (!shard || shard->stream_version == simd::stream_version ||
      std::ranges::none_of(shard->pieces, is_story))
    return shard;
  if (!was_finished_earlier_) {
    was_finished_earlier_ = was_finished_at(shard->stream_version);
    note(*was_finished_earlier_ ? "an earlier Oddsmith played these stories, with coarser numbers. To play "
                                  "them again, give the job file a new --out"
                                : "an earlier Oddsmith began these stories, with coarser numbers, so what it "
                                  "played of them is to be played again");
  }
  for (PieceProgress& part : shard->pieces) {
    if (is_story(part) && !*was_finished_earlier_) part = {part.piece};
  }
  return shard;
}

void Folder::save(const Shard& shard, const TallyOf& tally_of) const {
  make_folder(root_ / "shards");
  os::write_file_in_parts(shard_path(shard.index),
                          [&](const os::Sink& sink) { write_shard(shard, tally_of, sink); });
}

report::BatchStatus Folder::survey() const {
  using State = report::ShardStatus::State;
  report::BatchStatus status{job_.runs.size()};
  std::set<std::string> strays = files_ending(root_ / "shards", ".shard");
  for (std::uint64_t index = 0; index < job_.shards; ++index) {
    strays.erase(shard_path(index));
    // Asked first, or a shard that finishes in between would seem to have stopped.
    const bool is_running = locks_.is_held_elsewhere(index);
    report::ShardStatus& entry = status.shards.emplace_back();
    try {
      if (const std::optional<Shard> shard = load(index))
        entry = {shard->is_complete() ? State::complete : State::stopped, shard->progress()};
    } catch (const std::exception& error) {
      entry = {State::refused, 0, error.what()};
    }
    if (entry.state != State::complete && is_running) entry.state = State::running;
  }
  status.strays.assign(strays.begin(), strays.end());
  if (status.is_complete() && fs::exists(json_path())) status.results = json_path();
  return status;
}

void Folder::remove_drafts() const {
  std::error_code read_only;
  for (const fs::path draft : files_ending(root_ / "shards", ".tmp")) {
    if (draft.stem().stem().extension() == ".shard") fs::remove(draft, read_only);
  }
}

}  // namespace oddsmith::batch
