#include "oddsmith/threads/playable.h"

namespace oddsmith::threads {

Transcript Playable::replay(std::uint64_t seed, std::uint64_t number, std::size_t most_turns) const {
  most_turns = std::min<std::size_t>(most_turns, setting().max_events);
  const std::unique_ptr<Thread> held = thread(seed);
  held->explains = true;
  held->begin(number);
  Transcript transcript = {number, held->values(), held->history(), held->turn()};
  while (held->turn().next && transcript.turns.size() < most_turns) {
    held->step();
    transcript.turns.push_back(held->turn());
  }
  transcript.outcome = held->turn().next ? Outcome{Outcome::Kind::loopybooby} : held->outcome();
  transcript.measures = held->measures();
  return transcript;
}

}  // namespace oddsmith::threads
