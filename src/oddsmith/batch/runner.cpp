#include "oddsmith/batch/runner.h"

#include <algorithm>
#include <ctime>
#include <thread>

#include "oddsmith/base/error.h"
#include "oddsmith/os/spool.h"
#include "oddsmith/simd/draws.h"

namespace oddsmith::batch {
namespace {

using Clock = std::chrono::steady_clock;

// What a call of play() costs before it plays anything: compiling a world, say.
Seconds cost_of_a_slice(run::Work& work, std::uint64_t at) {
  const std::clock_t before = std::clock();
  work.play({at, at}, {});
  return Seconds(static_cast<double>(std::clock() - before) / CLOCKS_PER_SEC);
}

// A shard's tallies, by the place of their piece.
class Tallies {
 public:
  explicit Tallies(const Folder& folder) : spool_(folder.root()) {}

  void set(std::size_t place, std::string_view tally) {
    parts_.resize(std::max(parts_.size(), place + 1));
    auto& [offset, size] = parts_[place];
    if (offset + size == spool_.size()) spool_.cut_to(offset);
    parts_[place] = {spool_.size(), tally.size()};
    spool_.append(tally);
  }

  std::string get(std::size_t place) const {
    return spool_.read(parts_.at(place).first, parts_.at(place).second);
  }

 private:
  os::Spool spool_;
  std::vector<std::pair<std::uint64_t, std::size_t>> parts_;
};

// A piece is played in slices, because only between them is a tally that of a known range of items.
class ShardRunner {
 public:
  ShardRunner(Folder& folder, Shard shard, Tallies& tallies, const parallel::Control& control,
              Seconds checkpoint)
      : folder_(folder),
        shard_(std::move(shard)),
        tallies_(tallies),
        control_(control),
        longest_wait_(checkpoint),
        wait_(std::min(Seconds(1), longest_wait_)) {}

  bool run() {
    for (std::size_t place = 0; place < shard_.pieces.size(); ++place) {
      if (!shard_.pieces[place].is_complete() && !control_.cancelled()) play(place);
    }
    if (has_news_ || shard_.pieces.empty()) save();
    return shard_.is_complete();
  }

 private:
  void play(std::size_t place) {
    PieceProgress& part = shard_.pieces[place];
    const parallel::Range items = part.piece.items;
    const std::uint64_t grain = folder_.job().runs[part.piece.run].extent.grain;
    const std::unique_ptr<run::Work> work = folder_.work(part.piece.run);
    if (part.done > 0) work->merge(tallies_.get(place));
    folder_.job().in_run(part.piece.run, [&] { work->prepare({control_.jobs, control_.cancel}); });
    if (control_.cancelled()) return;
    const bool is_one_slice = items.size() <= grain;
    // A generator test or a search may take hours, with no chance to save.
    if (is_one_slice) save_if_older_than(Seconds(1));
    const Seconds cost = is_one_slice ? Seconds(0) : cost_of_a_slice(*work, items.begin);

    for (double grains = 1; !part.is_complete();) {
      const double left = static_cast<double>(items.size() - part.done);
      const std::uint64_t begin = items.begin + part.done;
      const parallel::Range slice{
          begin, grains * grain >= left ? items.end : begin + static_cast<std::uint64_t>(grains) * grain};
      const auto start = Clock::now();
      try {
        folder_.job().in_run(part.piece.run, [&] { work->play(slice, control_for(part, slice)); });
      } catch (const Error&) {
        if (has_news_) save();
        throw;
      }
      if (control_.cancelled()) return;
      grains = std::max(1.0, grains * std::min(slice_time(cost) / (Clock::now() - start), 1024.0));
      tallies_.set(place, work->saved());
      part.done += slice.size();
      progress_ += share_of(part, slice);
      has_news_ = true;
      save_if_older_than(wait_);
    }
  }

  // Short, since cancelling drops the slice in hand; but long enough that starting it costs half a percent.
  Seconds slice_time(Seconds cost) const {
    const Seconds prompt = std::clamp(Seconds(Clock::now() - began_) / 4, Seconds(0.25), Seconds(4));
    return std::max(4 * cost, std::min(longest_wait_, std::max(200 * cost, prompt)));
  }

  double share_of(const PieceProgress& part, parallel::Range slice) const {
    return static_cast<double>(slice.size()) / static_cast<double>(part.piece.items.size()) /
           static_cast<double>(shard_.pieces.size());
  }

  parallel::Control control_for(const PieceProgress& part, parallel::Range slice) const {
    parallel::Control control = control_;
    if (!control.progress) return control;
    control.progress = [this, share = share_of(part, slice), before = progress_](std::uint64_t claimed,
                                                                                 std::uint64_t total) {
      constexpr std::uint64_t steps = 1000;
      control_.progress(static_cast<std::uint64_t>(steps * (before + share * claimed / total)), steps);
    };
    return control;
  }

  void save_if_older_than(Seconds age) {
    if (has_news_ && Clock::now() - saved_ >= age) save();
  }

  void save() {
    folder_.save(shard_, std::bind_front(&Tallies::get, &tallies_));
    has_news_ = false;
    saved_ = Clock::now();
    wait_ = std::min(2 * wait_, longest_wait_);
  }

  Folder& folder_;
  Shard shard_;
  Tallies& tallies_;
  const parallel::Control& control_;
  Seconds longest_wait_;
  Seconds wait_;
  Clock::time_point began_ = Clock::now();
  Clock::time_point saved_ = began_;
  double progress_ = shard_.progress();
  bool has_news_ = false;
};

Shard shard_to_resume(const Folder& folder, std::uint64_t index, Tallies& tallies) {
  try {
    if (std::optional<Shard> shard = folder.load(index, std::bind_front(&Tallies::set, &tallies)))
      return *std::move(shard);
  } catch (const Error& error) {
    const std::string path = folder.shard_path(index);
    std::filesystem::rename(path, path + ".refused");
    folder.note(fmt::format("{}; it is kept as *.refused, and the shard starts again", error.what()));
  }
  return folder.blank_shard(index);
}

}  // namespace

void check_shard_number(std::uint64_t index, std::uint64_t shards) {
  if (index >= shards)
    throw Error("there is no shard {} of {}: they go from 0 to {}", index, shards, shards - 1);
}

bool run_shard(Folder& folder, std::uint64_t index, const parallel::Control& control, Seconds checkpoint) {
  check_shard_number(index, folder.job().shards);
  const Locks& locks = folder.locks();
  for (bool told = false; !locks.try_take(index); told = true) {
    if (!told) folder.note(fmt::format("another process has shard {}; waiting for it", index));
    if (control.cancelled()) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
  }
  Tallies tallies(folder);
  Shard shard = shard_to_resume(folder, index, tallies);
  if (!shard.is_complete() && shard.progress() > 0) {
    folder.note(fmt::format("shard {} resumes at {}", index, report::percent(shard.progress())));
  }
  if (!shard.is_complete() &&
      std::exchange(shard.stream_version, simd::stream_version) != simd::stream_version)
    os::copy_file(folder.shard_path(index), folder.shard_path(index) + ".earlier");
  const bool is_complete = ShardRunner(folder, std::move(shard), tallies, control, checkpoint).run();
  locks.release(index);
  return is_complete;
}

}  // namespace oddsmith::batch
