// A threadtest that is ready to play, with its player found. Each worker of the page has one, plays ranges of
// its threads, and hands on their tallies as a batch does its shards.
#pragma once

#include "oddsmith/run/story/threadtest.h"
#include "workbench/engine/words.h"

namespace oddsmith::workbench {

class Threadtest {
 public:
  // How much its result says: the causes of faults, and then the values that threads end with too.
  enum class Detail { figures, causes, all };

  Threadtest(Words words, run::StoryFile file, const run::Host& host);

  const Words& words() const { return words_; }
  std::uint64_t seed() const { return request_.seed; }
  // As many threads as the command would play.
  std::uint64_t planned() const { return planned_; }
  // With its player at the controls.
  const threads::Playable& story() const;

  // For the first `threads` of them. It has played nothing yet.
  std::unique_ptr<run::StoryWork> work(std::uint64_t threads, Detail detail) const;

 private:
  Words words_;
  run::ThreadtestRequest request_;
  run::StoryRequest::Loaded loaded_;
  std::shared_ptr<run::LearnedPlayers> found_ = std::make_shared<run::LearnedPlayers>();
  std::uint64_t planned_ = 0;
};

}  // namespace oddsmith::workbench
