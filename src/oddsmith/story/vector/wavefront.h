// Plays thousands of threads in step, as a wave. At each step they wait in the queue of their station, and
// its program runs over just those, so no lane idles.
//
// A wave that has thinned out is parked, and new threads take the free seats. When they have caught up, the
// two go on as one. So lanes are refilled, and yet the step is one number for all of them.
#pragma once

#include "oddsmith/story/vector/ledger.h"
#include "oddsmith/story/vector/watcher.h"

namespace oddsmith::story::vector {

class Wavefront {
 public:
  using Deliver = std::function<void(ThreadTally&&)>;

  // It will be given no more than `most_threads`.
  Wavefront(const Story& story, const CompiledStory& compiled, std::uint64_t seed,
            std::uint64_t most_threads);

  static std::uint32_t chunk_size(const CompiledStory& compiled);

  // Delivers a tally now and then, of threads that have all ended. If cancelled, the others are dropped.
  void play(parallel::Chunks& chunks, const parallel::Control& control, const Deliver& deliver);

  // Sees every event, if set.
  std::function<void(std::uint64_t thread, const Event& event)> observer;
  Watcher* watcher = nullptr;
  threads::ThreadEnds* ends = nullptr;  // filled in, if set

 private:
  struct Wave {
    std::uint32_t step = 0;  // events so far
    std::size_t threads = 0;
    std::vector<Block> blocks = {};
  };

  // These return false if cancelled.
  bool play_round(std::uint64_t work, parallel::Chunks& chunks, const parallel::Control& control);
  bool seat(parallel::Range threads, const parallel::Control& control);
  bool advance(const parallel::Control& control);

  bool takes_newcomers() const;
  void set_step(std::uint32_t step);
  void finish_step();
  void note_events(Block block);
  void bind(Block block);
  void run(Block block);
  void ask_strategy(const Stage& stage, Block block);
  void stop(Block block);
  // Where the thread in this lane stands in `ends`.
  std::size_t end_of(Block block, std::size_t lane) const {
    return bindings_.first_item + column_of(block, column::thread)[lane] - ends->threads.begin;
  }
  std::uint32_t* column_of(Block block, std::uint32_t column) const {
    return block.words + column * queues_.stride();
  }

  const Story& story_;
  const CompiledStory& compiled_;
  std::uint32_t seats_;
  formula::Machine machine_;
  formula::Bindings bindings_;
  Queues queues_;
  Ledger ledger_;
  std::optional<Asker> asker_;

  std::vector<float> parameters_;
  formula::AlignedFloats rows_, scratch_;
  std::vector<std::uint32_t> attempts_, free_seats_;

  std::array<std::uint32_t, formula::padding> spare_lanes_ = {};  // copying these is quicker than memset

  Wave wave_;
  std::vector<Wave> parked_;  // the furthest first
  std::optional<parallel::Range> waiting_;
  std::uint64_t round_ends_ = 0;  // no newcomers are taken once the machine has done this much work
  std::uint64_t unsettled_ = 0;   // passes through exits
};

// With a wavefront for each core.
ThreadTally play(const Story& story, const CompiledStory& compiled, std::uint64_t seed,
                 parallel::Range threads, const parallel::Control& control,
                 threads::ThreadEnds* ends = nullptr);

}  // namespace oddsmith::story::vector
