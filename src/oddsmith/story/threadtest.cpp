#include "oddsmith/story/threadtest.h"

#include <mutex>

#include "oddsmith/story/vector/compiled_stories.h"
#include "oddsmith/story/vector/wavefront.h"

namespace oddsmith::story {
namespace {

ThreadTally play_compiled(const Story& story, const vector::CompiledStory& compiled, std::uint64_t seed,
                          parallel::Range threads, const parallel::Control& control) {
  ThreadTally total(story.world, story.measures.size());
  std::mutex mutex;
  parallel::run_workers(threads, vector::Wavefront::chunk_size(compiled), control,
                        [&](parallel::Chunks& chunks) {
                          vector::Wavefront(story, compiled, seed, threads.size())
                              .play(chunks, control, [&](ThreadTally&& played) {
                                const std::scoped_lock lock(mutex);
                                total.merge(std::move(played));
                              });
                        });
  return total;
}

}  // namespace

ThreadTally threadtest(const Story& story, std::uint64_t seed, parallel::Range threads,
                       const parallel::Control& control) {
  return play_compiled(story, {story, {}}, seed, threads, control);
}

ThreadTally Story::play(std::uint64_t seed, parallel::Range threads, const parallel::Control& control) const {
  return play_compiled(*this, *compiled.stories->of(*this), seed, threads, control);
}

}  // namespace oddsmith::story
