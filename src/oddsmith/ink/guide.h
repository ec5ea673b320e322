// A reader who makes the choices with some purpose, in place of the random one. It follows a thread by its
// questions and their answers, so it can guide either player.
#pragma once

#include <functional>
#include <memory>

#include "oddsmith/ink/play.h"

namespace oddsmith::ink {

// It serves one thread at a time.
class Guide {
 public:
  virtual ~Guide() = default;

  // At the same place in the same thread.
  virtual std::unique_ptr<Guide> copy() const = 0;

  // The story is at its start, and has asked nothing yet.
  virtual void begin(std::uint64_t thread) = 0;
  // Each question in turn, once it is answered. A choice may have been overruled. The plain player also asks
  // for the shuffles that only change words, and for their sake it may ask for the seed sooner.
  virtual void hear(const Question& question, std::uint32_t answer) = 0;
  // Which of the open choices to take, even if there is only one. `luck` is a draw in [0, 1).
  virtual std::uint32_t choose(std::uint32_t count, float luck) = 0;
};

// Any thread may call it. A guide may refer to what its maker holds.
using GuideMaker = std::function<std::unique_ptr<Guide>()>;

}  // namespace oddsmith::ink
