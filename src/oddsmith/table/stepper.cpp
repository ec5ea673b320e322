// A generation of a large board is over in microseconds, too soon for the cores to meet after each one, and a
// very large board does not fit their caches. So a core takes a band of rows through several generations at
// once, working out for itself the margin of neighbouring rows that can reach the band in that time.
#include "oddsmith/table/stepper.h"

#include <algorithm>
#include <atomic>
#include <cstring>

namespace oddsmith::table {
namespace {

constexpr std::size_t most_band_bytes = 320 << 10;  // two of them fit an L2 cache
constexpr std::size_t least_band_bytes = 32 << 10;  // less is not worth a core
constexpr std::size_t least_band_rows = 64;
constexpr std::size_t rows_for_each_margin_row = 8;

// Equal bands, as many as a multiple of the jobs where the board is large enough.
std::size_t rows_of_a_band(Size size, unsigned jobs) {
  const auto divide_up = [](std::size_t whole, std::size_t part) { return (whole + part - 1) / part; };
  const std::size_t row_bytes = std::max<std::size_t>(size.width, max_lanes);
  const std::size_t rounds = divide_up(size.height * row_bytes, most_band_bytes * jobs);
  return std::max({divide_up(size.height, rounds * jobs), least_band_bytes / row_bytes, least_band_rows});
}

}  // namespace

Stepper::Stepper(Size size, Rule rule, unsigned jobs)
    : size_(size),
      rule_(rule),
      jobs_(jobs == 0 ? parallel::available_cores() : std::min(jobs, parallel::available_cores())),
      band_rows_(rows_of_a_band(size, jobs_)),
      pass_generations_(band_rows_ / rows_for_each_margin_row),
      current_(size.width, size.height),
      next_(current_) {
  check_rule(rule);
  if (band_rows_ >= size.height) return;
  const Rows band(size.width, band_rows_ + 2 * pass_generations_);
  scratch_.assign(jobs_, {band, band});
}

void Stepper::load(const Board& board) {
  for (std::size_t y = 0; y < size_.height; ++y) std::copy_n(board.row(y), size_.width, current_.row(y));
}

Board Stepper::board() const {
  Board board(size_);
  for (std::size_t y = 0; y < size_.height; ++y) std::copy_n(current_.row(y), size_.width, board.row(y));
  return board;
}

std::uint64_t Stepper::advance(std::uint64_t generations) {
  if (scratch_.empty()) return advance_whole(generations);
  for (std::uint64_t done = 0; done < generations;) {
    const std::uint64_t pass = std::min<std::uint64_t>(generations - done, pass_generations_);
    const std::uint64_t changing = advance_bands(pass);
    done += changing;
    if (changing < pass) return done;
  }
  return generations;
}

std::uint64_t Stepper::advance_whole(std::uint64_t generations) {
  for (std::uint64_t done = 0; done < generations; ++done) {
    step_rows(rule_, current_, current_.row(0), next_.row(0), size_.height, false);
    if (std::memcmp(current_.row(0), next_.row(0), size_.height * current_.stride()) == 0) return done;
    std::swap(current_, next_);
  }
  return generations;
}

// A board that has stopped changing never starts again, so the last change in any band is the last of all.
std::uint64_t Stepper::advance_bands(std::uint64_t generations) {
  std::atomic<std::size_t> jobs_started = 0;
  std::vector<std::uint64_t> last_changes(jobs_);
  parallel::run_workers({0, size_.height}, band_rows_, {.jobs = jobs_}, [&](parallel::Chunks& bands) {
    const std::size_t job = jobs_started++;
    while (const auto band = bands.next()) {
      last_changes[job] = std::max(last_changes[job], advance_band(*band, generations, scratch_[job]));
    }
  });
  std::swap(current_, next_);
  return std::ranges::max(last_changes);
}

// Reads current_, ends in next_, and returns the last step (from 1) that changed the band.
std::uint64_t Stepper::advance_band(parallel::Range band, std::uint64_t generations, Scratch& scratch) {
  const auto with_margin = [&](std::uint64_t margin) {
    return parallel::Range{band.begin - std::min(band.begin, margin),
                           std::min<std::uint64_t>(band.end + margin, size_.height)};
  };
  const parallel::Range widest = with_margin(generations - 1);
  // Another band may have left heat where this one has the board's lower edge.
  for (Rows& rows : scratch) std::fill_n(rows.row(widest.size()), size_.width, 0);
  const auto row = [&](std::uint64_t step, std::uint64_t y) {
    if (step == 0) return current_.row(y);
    return step == generations ? next_.row(y) : scratch[step % 2].row(y - widest.begin);
  };

  std::uint64_t last_change = 0;
  for (std::uint64_t step = 1; step <= generations; ++step) {
    const parallel::Range rows = with_margin(generations - step);
    step_rows(rule_, current_, row(step - 1, rows.begin), row(step, rows.begin), rows.size(),
              rows.begin % 2 != 0);
    if (std::memcmp(row(step - 1, band.begin), row(step, band.begin), band.size() * current_.stride()) != 0) {
      last_change = step;
    }
  }
  return last_change;
}

}  // namespace oddsmith::table
