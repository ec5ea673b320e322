#include "oddsmith/threads/playable.h"

#include <numeric>

#include "oddsmith/threads/choice_search.h"

namespace oddsmith::threads {

namespace {

void overrule(Thread& thread, std::size_t turn, std::uint64_t pick) {
  const std::vector<Choice>& choices = thread.turn().choices;
  std::uint64_t open = 0;
  for (std::size_t i = 0; i < choices.size(); ++i) {
    if (choices[i].state == Choice::State::open && ++open == pick) return thread.choose(i);
  }
  throw Error("choice {} cannot be number {}, as the story offers {} there", turn + 1, pick, open);
}

}  // namespace

std::uint64_t threads_within(double work, std::uint64_t cost) {
  constexpr std::uint64_t fewest = 200;
  std::uint64_t threads = default_threads;
  for (int cut = 0; threads > fewest && static_cast<double>(threads * cost) > work; ++cut)
    threads = cut % 3 == 1 ? threads * 2 / 5 : threads / 2;
  return threads;
}

std::vector<int> Playable::entrances() const {
  std::vector<int> all(outline().places.size());
  std::iota(all.begin(), all.end(), 0);
  return all;
}

std::unique_ptr<Playable> Playable::with_random_player() const { return with_constants({}); }

// NOLINTNEXTLINE(performance-unnecessary-value-param): those that override it keep the strategy.
std::unique_ptr<Playable> Playable::with_strategy(std::shared_ptr<const Strategy> /*strategy*/) const {
  throw std::logic_error("this kind of story has no player");
}

std::unique_ptr<ChoiceSearch> Playable::search_choices(std::span<const std::size_t> /*measures*/,
                                                       std::uint64_t /*max_states*/) const {
  throw Error("the player's choices in this kind of story cannot be solved");
}

Transcript Playable::replay(std::uint64_t seed, std::uint64_t number, std::size_t most_turns,
                            std::span<const std::uint64_t> picks) const {
  most_turns = std::min<std::size_t>(most_turns, setting().max_events);
  const std::unique_ptr<Thread> held = thread(seed);
  held->explains = true;
  held->begin(number);
  if (!picks.empty()) overrule(*held, 0, picks[0]);
  Transcript transcript = {number, held->start(), held->history(), held->turn()};
  while (held->turn().next && transcript.turns.size() < most_turns) {
    held->step();
    if (const std::size_t turn = transcript.turns.size() + 1; turn < picks.size())
      overrule(*held, turn, picks[turn]);
    transcript.turns.push_back(held->turn());
  }
  transcript.outcome = held->turn().next ? Outcome{Outcome::Kind::loopybooby} : held->outcome();
  transcript.measures = held->measures();
  return transcript;
}

}  // namespace oddsmith::threads
