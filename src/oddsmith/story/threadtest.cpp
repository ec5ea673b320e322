#include "oddsmith/story/threadtest.h"

#include "oddsmith/story/vector/wavefront.h"

namespace oddsmith::story {

ThreadTally threadtest(const Story& story, std::uint64_t seed, parallel::Range threads,
                       const parallel::Control& control) {
  // The caller may have edited the story since it was last played.
  return vector::play(story, {story, {}}, seed, threads, control);
}

}  // namespace oddsmith::story
