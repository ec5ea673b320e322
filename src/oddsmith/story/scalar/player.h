// The plain player, one thread and one step at a time. It is the specification: replays come from it, and
// tests hold the vector engine to it bit for bit.
#pragma once

#include <memory>

#include "oddsmith/story/scalar/situation.h"

namespace oddsmith::story::scalar {

class Player {
 public:
  Player(const Story& story, std::uint64_t seed) : Player(std::make_unique<Situation>(story, seed)) {}
  explicit Player(std::unique_ptr<Situation> situation) : owned_(std::move(situation)), situation_(*owned_) {}
  // Only of a player that has a plain Situation.
  Player(const Player& other) : Player(other, std::make_unique<Situation>(other.situation_)) {}
  // `situation` is a copy of the other's.
  Player(const Player& other, std::unique_ptr<Situation> situation) : Player(std::move(situation)) {
    latest_ = other.latest_;
    history_ = other.history_;
    step_ = other.step_;
    may_overrule = other.may_overrule;
  }

  // Draws the state and casts the context, trying from `first_attempt` on until the context is met.
  void meet_context(std::uint64_t thread, std::uint32_t first_attempt = 0);
  // One such try. Returns what failed, if anything did.
  std::optional<Refusal> attempt_context(std::uint64_t thread, std::uint32_t attempt);
  // The context's verb, or the director's choice, as the turn's `next`.
  Turn open();
  // Records the event, runs its effects and, unless it is an ending, finds the next.
  Turn play(const Event& event);
  // Takes another open offer in the latest turn, as Thread::choose() does. It needs `may_overrule`.
  void overrule(Turn& turn, std::size_t offer);
  // Only records the event and, unless the story is theoretical, runs its effects.
  void happen(const Event& event);

  // The subject and object of the latest event, or of the context.
  const Event& latest() const { return latest_; }
  Frame frame(Phase phase) const { return Frame::of_event(latest_.subject, latest_.object, phase, step_); }
  const std::vector<Event>& history() const { return history_; }
  Situation& situation() const { return situation_; }

  // Lines that say which of the context's conditions fail, each after a line break.
  static std::string unmet_conditions(const Story& story);
  // Throws UnmetContext with those.
  [[noreturn]] static void refuse_context(const Story& story);

  bool may_overrule = false;

 private:
  int cast_context(const std::optional<Rule>& filter, int excluded, std::uint32_t site, const Frame& frame);
  void follow_reaction(Turn& turn);
  void ask_director(Turn& turn);

  std::unique_ptr<Situation> owned_;
  Situation& situation_;
  Event latest_;
  std::vector<Event> history_;
  std::uint32_t step_ = 0;
};

// How a thread ends with this turn as its `events`-th, if it does.
std::optional<Outcome> outcome_after(const Story& story, const Turn& turn, std::size_t events);

}  // namespace oddsmith::story::scalar
