#include "oddsmith/story/vector/wavefront.h"

#include <cstring>
#include <mutex>
#include <numeric>

#include "oddsmith/story/vector/decisions.h"
#include "oddsmith/story/vector/routing.h"

namespace oddsmith::story::vector {
namespace {

constexpr std::uint32_t fewest_seats_a_queue = 16, fewest_seats = 4096,
                        most_seats = (1U << Layout::seat.width) - 1;
constexpr std::uint32_t cached_floats = (832U << 10) / sizeof(float),
                        most_floats = (16U << 20) / sizeof(float);
constexpr std::uint32_t chunks_a_wave = 4;
constexpr std::uint32_t thin_share = 8;  // a wave in fewer than one of this many seats is parked
constexpr std::uint32_t scratch_stride = most_block_lanes + formula::padding;

// A round ends with every thread played out, so an interrupted run loses a fraction of a second.
constexpr std::uint64_t work_a_round = 1U << 29, work_a_count = 1024;

// Enough to fill a block for each queue, but fewer if that keeps the rows in the second-level cache.
std::uint32_t seats_for(const CompiledStory& compiled) {
  const std::uint32_t row_size = std::max(compiled.layout.row_size, 1U), queues = compiled.stop_queue();
  const std::uint32_t wanted =
      std::clamp(cached_floats / row_size, queues * fewest_seats_a_queue, queues * most_block_lanes);
  return std::clamp(most_floats / row_size, chunks_a_wave, std::clamp(wanted, fewest_seats, most_seats));
}

// Each queue in use has a block that is partly filled, so among very many the blocks are small.
std::uint32_t block_lanes_for(const CompiledStory& compiled, std::size_t queues_in_use) {
  return std::clamp<std::uint32_t>(std::bit_ceil(seats_for(compiled) / (queues_in_use + 1)), formula::padding,
                                   most_block_lanes);
}

}  // namespace

std::uint32_t Wavefront::chunk_size(const CompiledStory& compiled) {
  return seats_for(compiled) / chunks_a_wave;
}

Wavefront::Wavefront(const Story& story, const CompiledStory& compiled, std::uint64_t seed,
                     std::uint64_t most_threads)
    : story_(story),
      compiled_(compiled),
      seats_(static_cast<std::uint32_t>(std::min<std::uint64_t>(seats_for(compiled), most_threads))),
      queues_(compiled.stop_queue() + 1,
              column::ticket + static_cast<std::uint32_t>(compiled.layout.words.size()),
              block_lanes_for(compiled, compiled.stop_queue())),
      ledger_(story, compiled),
      parameters_(parameters_of(story.world)),
      rows_(std::size_t{seats_ + 1} * compiled.layout.row_size + formula::padding),
      scratch_((column::picked - column::attempt) * scratch_stride),
      attempts_(seats_ + formula::padding),
      free_seats_(seats_) {
  if (story.steering) asker_.emplace(*story.steering);
  bindings_.seed = seed;
  bindings_.parameters = parameters_.data();
  bindings_.memory = rows_.data();
  for (std::uint32_t column = column::keenest; column <= column::picked; ++column)
    bindings_.columns[column] =
        reinterpret_cast<std::uint32_t*>(scratch_.data()) + (column - column::keenest) * scratch_stride;
  std::iota(free_seats_.begin(), free_seats_.end(), 1);
}

void Wavefront::play(parallel::Chunks& chunks, const parallel::Control& control, const Deliver& deliver) {
  const std::uint64_t usual_work = std::max(work_a_round, work_a_count * ledger_.size());
  // If blocks are small, one chunk shows whether so many queues are really in use at once.
  std::uint64_t work = queues_.lanes() < most_block_lanes ? 1 : usual_work;
  for (waiting_ = chunks.next(); waiting_ && play_round(work, chunks, control); work = usual_work) {
    deliver(ledger_.take());
    queues_.set_lanes(block_lanes_for(compiled_, queues_.most_in_use()));
  }
}

bool Wavefront::takes_newcomers() const {
  return waiting_ && waiting_->end - bindings_.first_item <= formula::max_lanes &&
         machine_.work() < round_ends_;
}

bool Wavefront::play_round(std::uint64_t work, parallel::Chunks& chunks, const parallel::Control& control) {
  round_ends_ = machine_.work() + work;
  unsettled_ = 0;
  bindings_.first_item = waiting_->begin;
  bindings_.counters = ledger_.tally.offered.data();
  bindings_.faults = ledger_.tally.faults.data();
  while (takes_newcomers() || !parked_.empty()) {
    if (takes_newcomers()) {
      set_step(0);
      for (; takes_newcomers() && waiting_->size() <= free_seats_.size(); waiting_ = chunks.next()) {
        if (!seat(*waiting_, control)) return false;
      }
      finish_step();
    } else {
      wave_ = std::move(parked_.back());
      parked_.pop_back();
    }
    if (!advance(control)) return false;
  }
  return true;
}

bool Wavefront::seat(parallel::Range threads, const parallel::Control& control) {
  formula::Bindings search = bindings_;
  search.first_item = threads.begin;
  search.columns[column::attempt] = attempts_.data();
  if (!compiled_.search.find(story_, machine_, search, threads.size(), control)) return false;
  wave_.threads += threads.size();
  const std::vector<float>& fresh_row = compiled_.fresh_row;
  for (std::uint64_t first = threads.begin; first < threads.end; first += queues_.lanes()) {
    Block block = queues_.new_block(CompiledStory::start_queue);
    block.count = static_cast<std::uint32_t>(std::min<std::uint64_t>(queues_.lanes(), threads.end - first));
    std::iota(column_of(block, column::thread), column_of(block, column::thread) + block.count,
              static_cast<std::uint32_t>(first - bindings_.first_item));
    const std::span<const std::uint32_t> seats = std::span(free_seats_).last(block.count);
    std::ranges::copy(seats, column_of(block, column::ticket));
    for (std::size_t i = 0; i < seats.size() && !fresh_row.empty(); ++i)
      std::ranges::copy(fresh_row, rows_.data() + std::size_t{seats[i]} * compiled_.layout.row_size);
    free_seats_.resize(free_seats_.size() - block.count);
    bindings_.columns[column::attempt] = attempts_.data() + (first - threads.begin);
    run(block);
  }
  return true;
}

// Until the wave has ended or is parked.
bool Wavefront::advance(const parallel::Control& control) {
  while (wave_.threads > 0) {
    if (control.cancelled()) return false;
    if (!parked_.empty() && parked_.back().step == wave_.step) {
      wave_.threads += parked_.back().threads;
      wave_.blocks.insert(wave_.blocks.end(), parked_.back().blocks.begin(), parked_.back().blocks.end());
      parked_.pop_back();
    }
    if (wave_.threads < seats_ / thin_share && free_seats_.size() > seats_ / 2 && takes_newcomers()) {
      parked_.push_back(std::exchange(wave_, {}));
      break;
    }
    set_step(wave_.step + 1);
    for (const Block block : wave_.blocks) note_events(block);
    queues_.begin_step(wave_.blocks);
    finish_step();
  }
  return true;
}

void Wavefront::set_step(std::uint32_t step) {
  wave_.step = step;
  parameters_[parameter::step] = static_cast<float>(step);
  if (unsettled_ < 1U << 31) return;
  ledger_.settle();
  unsettled_ = 0;
}

void Wavefront::finish_step() {
  while (const std::optional<Block> block = queues_.take()) {
    if (block->queue != compiled_.stop_queue()) {
      run(*block);
      continue;
    }
    const std::uint32_t* const tags = column_of(*block, column::tag);
    const std::uint32_t* const threads = column_of(*block, column::thread);
    for (std::uint32_t i = 0; i < block->count; ++i)
      ledger_.tally.stopped[tags[i]].add(bindings_.first_item + threads[i]);
    stop(*block);
  }
  queues_.end_step(wave_.blocks);
  if (wave_.step < story_.max_events) return;
  for (const Block block : wave_.blocks) {
    ledger_.add_loops(bindings_.first_item, {column_of(block, column::thread), block.count},
                      column_of(block, column::ticket));
    std::fill_n(column_of(block, column::tag), block.count, story_.world.outcomes.size());
    stop(block);
  }
  wave_.blocks.clear();
}

void Wavefront::note_events(Block block) {
  const std::uint32_t to_go = story_.max_events - wave_.step;
  if (to_go >= ThreadTally::loop_window && !observer) return;
  const Layout& layout = compiled_.layout;
  for (std::uint32_t i = 0; i < block.count; ++i) {
    const std::uint32_t ticket = column_of(block, column::ticket)[i];
    const int verb =
        compiled_.stations[compiled_.stages[block.queue].stations[column_of(block, column::tag)[i]]].verb;
    if (to_go < ThreadTally::loop_window) ledger_.add_to_trail(Layout::seat.in(ticket), to_go, verb);
    if (!observer) continue;
    observer(bindings_.first_item + column_of(block, column::thread)[i],
             {verb, static_cast<int>(layout.subject.in(ticket)), static_cast<int>(layout.object.in(ticket))});
  }
}

// The spare lanes of the last vector sit in seat 0, which no thread has.
void Wavefront::bind(Block block) {
  for (std::uint32_t column = 0; column < queues_.columns; ++column) {
    std::uint32_t* const words = bindings_.columns[column] = column_of(block, column);
    if (block.count % formula::padding != 0)
      std::memcpy(words + block.count, spare_lanes_.data(), sizeof spare_lanes_);
  }
}

void Wavefront::run(Block block) {
  const Stage& stage = compiled_.stages[block.queue];
  std::uint32_t* const taken = bindings_.columns[column::result];
  bind(block);
  run_scoring(machine_, stage.scoring, bindings_, block.count, story_.world.cast_size());
  if (!stage.sight.slices.empty()) ask_strategy(stage, block);
  machine_.run(stage.choice, bindings_, block.count);
  unsettled_ += block.count;
  if (watcher != nullptr) watcher->see_choices(compiled_.stations[stage.stations[0]], bindings_, block.count);
  if (!stage.consequences.instructions.empty()) machine_.run(stage.consequences, bindings_, block.count);
  if (block.queue == compiled_.director_queue())
    ledger_.add_directions(wave_.step, {column_of(block, column::tag), block.count}, taken);
  // At the last step the next event never happens, so the threads keep the actors that they have.
  if (stage.has_next_ticket && wave_.step < story_.max_events)
    std::copy_n(bindings_.columns[column::next_ticket], block.count, column_of(block, column::ticket));
  route(queues_, block, taken, compiled_.exits.data(), ledger_.counts_at(wave_.step));
}

void Wavefront::ask_strategy(const Stage& stage, Block block) {
  machine_.run(stage.look, bindings_, block.count);
  const Layout& layout = compiled_.layout;
  std::uint32_t* const picked = bindings_.columns[column::picked];
  for (std::uint32_t lane = 0; lane < block.count; ++lane) {
    const std::size_t seat = Layout::seat.in(column_of(block, column::ticket)[lane]);
    const std::size_t slice =
        asker_->ask(stage.sight, rows_.data() + seat * layout.row_size + layout.sight_start,
                    bindings_.first_item + column_of(block, column::thread)[lane]);
    picked[lane] = std::bit_cast<std::uint32_t>(static_cast<float>(slice));
  }
  std::ranges::copy(spare_lanes_, picked + block.count);
}

// The tags are the outcomes.
void Wavefront::stop(Block block) {
  ledger_.tally.add_lengths(wave_.step, block.count);
  bind(block);
  if (watcher != nullptr) watcher->see_ends(bindings_, block.count);
  for (std::size_t lane = 0; ends != nullptr && lane < block.count; ++lane)
    ends->outcomes[end_of(block, lane)] = column_of(block, column::tag)[lane];
  for (std::size_t i = 0; i < compiled_.measures.size(); ++i) {
    machine_.run(compiled_.measures[i], bindings_, block.count);
    for (std::size_t lane = 0; lane < block.count; ++lane)
      ledger_.tally.measures[i].add(number_in(bindings_, lane));
    for (std::size_t lane = 0; ends != nullptr && lane < block.count; ++lane)
      ends->measures[i][end_of(block, lane)] = number_in(bindings_, lane);
  }
  const std::uint32_t* const tickets = column_of(block, column::ticket);
  free_seats_.resize(free_seats_.size() + block.count);
  std::transform(tickets, tickets + block.count, free_seats_.end() - block.count,
                 [](std::uint32_t ticket) { return Layout::seat.in(ticket); });
  wave_.threads -= block.count;
  queues_.release(block);
}

ThreadTally play(const Story& story, const CompiledStory& compiled, std::uint64_t seed,
                 parallel::Range threads, const parallel::Control& control, threads::ThreadEnds* ends) {
  ThreadTally total(story.world, story.measures.size());
  std::mutex mutex;
  parallel::run_workers(threads, Wavefront::chunk_size(compiled), control, [&](parallel::Chunks& chunks) {
    Wavefront wavefront(story, compiled, seed, threads.size());
    wavefront.ends = ends;
    wavefront.play(chunks, control, [&](ThreadTally&& played) {
      const std::scoped_lock lock(mutex);
      total.merge(std::move(played));
    });
  });
  return total;
}

}  // namespace oddsmith::story::vector
