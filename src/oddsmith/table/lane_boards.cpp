#include "oddsmith/table/lane_boards.h"

#include <algorithm>
#include <bit>

namespace oddsmith::table {
namespace {

constexpr std::uint64_t lane_bit(std::size_t lane) { return std::uint64_t{1} << lane; }

template <class Visit>
void for_each_lane(std::uint64_t lanes, Visit visit) {
  for (; lanes != 0; lanes &= lanes - 1) visit(static_cast<std::size_t>(std::countr_zero(lanes)));
}

}  // namespace

LaneBoards::LaneBoards(const SweepRequest& request, StartCells start_cells)
    : request_(request),
      start_cells_(start_cells),
      current_(request.size.width, request.size.height, vector_lanes()),
      previous_(current_),
      snapshots_(current_) {}

// Lanes are refilled only between rounds of `first_snapshot` steps. Every board's snapshots then fall between
// rounds too, and its last generation on one and the same step of a round.
RuleTally LaneBoards::run(Rule rule, parallel::Range starts) {
  RuleTally tally;
  while (busy_ != 0 || starts.size() != 0) {
    take_snapshots(fill_idle_lanes(starts));
    for (std::uint64_t steps = 1; steps <= first_snapshot && busy_ != 0; ++steps) {
      step(rule, tally);
      if (steps % first_snapshot != request_.generations % first_snapshot) continue;
      for_each_lane(busy_, [&](std::size_t lane) {
        if (clock_ - lanes_[lane].born == request_.generations) retire(lane, Fate::lives, tally);
      });
    }
  }
  return tally;
}

// Returns the lanes that it filled.
std::uint64_t LaneBoards::fill_idle_lanes(parallel::Range& starts) {
  const std::size_t lanes = current_.lanes();
  const Size size = request_.size;
  const std::uint64_t was_busy = busy_;
  for (std::size_t lane = 0; lane < lanes && starts.size() != 0; ++lane) {
    if ((busy_ & lane_bit(lane)) != 0) continue;
    StartRandom random(request_.seed, starts.begin);
    const Board board = random_start(random, start_cells_, size);
    for (std::size_t y = 0; y < size.height; ++y) {
      const std::uint8_t* heats = board.row(y);
      std::uint8_t* row = current_.row(y) + lane;
      for (std::size_t x = 0; x < size.width; ++x) row[x * lanes] = heats[x];
    }
    lanes_[lane] = {.start = starts.begin++, .born = clock_};
    busy_ |= lane_bit(lane);
  }
  return busy_ & ~was_busy;
}

void LaneBoards::take_snapshots(std::uint64_t new_lanes) {
  std::uint64_t due = new_lanes;
  for_each_lane(busy_, [&](std::size_t lane) {
    if (std::has_single_bit(clock_ - lanes_[lane].born)) due |= lane_bit(lane);
  });
  for_each_lane(due, [&](std::size_t lane) { lanes_[lane].snapshot_taken = clock_; });
  if (due != 0) copy_lanes(current_, snapshots_, request_.size.height, due);
}

void LaneBoards::step(Rule rule, RuleTally& tally) {
  const std::size_t height = request_.size.height;
  std::swap(current_, previous_);
  step_rows(rule, current_, previous_.row(0), current_.row(0), height, false);
  ++clock_;
  for_each_lane(equal_lanes(current_, previous_, height, busy_),
                [&](std::size_t lane) { retire(lane, is_cold(lane) ? Fate::dies : Fate::freezes, tally); });
  for_each_lane(equal_lanes(current_, snapshots_, height, busy_), [&](std::size_t lane) {
    tally.longest_cycle = std::max(tally.longest_cycle, clock_ - lanes_[lane].snapshot_taken);
    retire(lane, Fate::cycles, tally);
  });
}

void LaneBoards::retire(std::size_t lane, Fate fate, RuleTally& tally) {
  tally.add(lanes_[lane].start, fate, clock_ - lanes_[lane].born);
  busy_ &= ~lane_bit(lane);
}

bool LaneBoards::is_cold(std::size_t lane) const {
  for (std::size_t y = 0; y < request_.size.height; ++y) {
    for (std::size_t at = lane; at < current_.row_bytes(); at += current_.lanes()) {
      if (current_.row(y)[at] != 0) return false;
    }
  }
  return true;
}

}  // namespace oddsmith::table
