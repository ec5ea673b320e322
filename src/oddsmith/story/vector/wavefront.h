// Plays a batch of threads in step. At each step the live threads are regrouped by verb, and each verb's
// program runs over just its own, so no lane idles. Most statistics are then the sizes of the groups.
#pragma once

#include "oddsmith/story/vector/regroup.h"
#include "oddsmith/story/vector/verb_queues.h"
#include "oddsmith/story/vector/watcher.h"

namespace oddsmith::story::vector {

class Wavefront {
 public:
  Wavefront(const ThreadPrograms& programs, std::uint64_t seed);

  // The most threads in a batch: enough to fill vectors, few enough to stay in the cache.
  static std::uint32_t batch_size(const ThreadPrograms& programs);

  // Empty if cancelled on the way.
  std::optional<ThreadTally> play(parallel::Range threads, const parallel::Control& control);

  // Sees every event, if set.
  std::function<void(std::uint64_t thread, const Event& event)> observer;
  Watcher* watcher = nullptr;

 private:
  using Tickets = std::span<std::uint32_t>;
  using Trail = std::array<std::uint16_t, ThreadTally::loop_window>;

  void start(std::uint32_t count);
  void play_verb(int id);
  // Returns the tickets of the threads in which nobody reacted.
  Tickets play_role(RoleRef tried, Tickets tickets);
  void wait_for_director(int verb, Tickets tickets);
  void ask_director();

  // Sends on each thread whose choice leads to a verb. Returns the others, at the start of `tickets`.
  template <class Destination>
  Tickets route(int verb, Tickets tickets, const std::uint32_t* next_tickets, const std::uint32_t* choices,
                std::size_t choice_count, Destination destination);

  void note_events(int verb, Tickets tickets);
  void stop(int verb, Tickets tickets);
  void stop_looping(Tickets tickets);
  void finish(const Outcome& outcome, Tickets tickets);

  const ThreadPrograms& programs_;
  const World& world_;
  formula::Machine machine_;
  formula::Bindings bindings_;
  Regrouper regrouper_;
  std::optional<ThreadTally> tally_;
  std::uint32_t step_ = 0;

  formula::AlignedFloats rows_;
  std::vector<Trail> trails_;
  std::array<std::vector<std::uint32_t>, std::tuple_size_v<decltype(bindings_.columns)>> columns_;
  VerbQueues now_, next_;
  std::vector<std::uint32_t> looping_, undecided_, directions_;
  // Runs of undecided_: a verb and where its run ends.
  std::vector<std::pair<int, std::uint32_t>> undecided_after_;
};

}  // namespace oddsmith::story::vector
