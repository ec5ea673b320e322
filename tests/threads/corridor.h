// A second kind of story, with what ink has and a world has not: no actors or director, words for a reader,
// its own errors, and a place where threads both end and die.
//
// Thread n has n % 4 doors to go through. Past the last, an even thread finds the way out and an odd one
// breaks.
#pragma once

#include "oddsmith/threads/playable.h"

namespace oddsmith::threads {

class CorridorThread final : public Thread {
 public:
  void begin(std::uint64_t number) override {
    number_ = number;
    doors_ = static_cast<int>(number % 4);
    turn_ = {.event = {start_verb}, .next = Event{0}};
  }
  void step() override {
    turn_ = {.event = *turn_.next, .text = "A long hall."};
    if (doors_-- > 0) {
      turn_.roles = {{.reactor = 0, .offers = {{.actor = 0, .open = true}}, .chosen = 0}};
      turn_.next = Event{0};
    } else if (number_ % 2 == 1) {
      turn_.error = Source{{"corridor.ink", 2}, "ran out of content"};
    }
  }
  void choose(std::size_t offer) override { turn_.roles.back().chosen = offer; }
  std::unique_ptr<Thread> fork(std::uint64_t /*number*/) const override {
    return std::make_unique<CorridorThread>(*this);
  }
  Outcome outcome() const override {
    return {!turn_.error ? Outcome::Kind::ending : Outcome::Kind::threadkiller, 0};
  }
  std::vector<Reading> values() const override { return {{"doors", static_cast<float>(doors_)}}; }
  std::vector<Event> history() const override { return {}; }
  std::vector<Reading> measures() override { return {}; }

 private:
  std::uint64_t number_ = 0;
  int doors_ = 0;
};

class Corridor final : public Playable {
 public:
  Corridor() {
    outline_.places = {{"hall", {"corridor.ink", 1}, true, {{"reader", {{"go on"}}}}}};
    outline_.option_count = 1;
    outline_.outcomes = {{Outcome::Kind::ending, 0}, {Outcome::Kind::threadkiller, 0}};
  }

  const Outline& outline() const override { return outline_; }
  Setting setting() const override { return {.max_events = 100, .first_verb = 0}; }
  std::unique_ptr<Playable> with_constants(const Constants& /*constants*/) const override {
    return std::make_unique<Corridor>();
  }
  Adjustable adjustable(const std::string& constant) const override {
    throw Error("there is no '{}'", constant);
  }
  std::optional<Solution> solve(std::uint64_t /*max_states*/,
                                const parallel::Control& /*control*/) const override {
    throw Error("a corridor has no states");
  }
  std::unique_ptr<Thread> thread(std::uint64_t /*seed*/) const override {
    return std::make_unique<CorridorThread>();
  }

  ThreadTally play(std::uint64_t /*seed*/, parallel::Range threads,
                   const parallel::Control& /*control*/) const override {
    ThreadTally tally = empty_tally();
    for (std::uint64_t number = threads.begin; number < threads.end; ++number) {
      const std::size_t doors = number % 4;
      for (std::size_t step = 0; step <= doors; ++step)
        tally.add_transitions(step == 0 ? start_verb : 0, 0, step, 1);
      tally.events[0] += doors + 1;
      tally.offered[0] += doors;
      tally.chosen[0] += doors;
      tally.add_lengths(doors + 1, 1);
      tally.stopped[number % 2].add(number);
    }
    return tally;
  }

  ThreadTally play_each(std::uint64_t seed, ThreadEnds& ends,
                        const parallel::Control& control) const override {
    for (std::uint64_t number = ends.threads.begin; number < ends.threads.end; ++number)
      ends.outcomes[number - ends.threads.begin] = number % 2;
    return play(seed, ends.threads, control);
  }

  std::optional<EndValues> end_values(std::uint64_t /*seed*/, const ThreadTally& /*tally*/,
                                      WatchLimit /*limit*/,
                                      const parallel::Control& /*control*/) const override {
    return std::nullopt;
  }

 private:
  Outline outline_;
};

}  // namespace oddsmith::threads
