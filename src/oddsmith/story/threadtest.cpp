#include "oddsmith/story/threadtest.h"

#include <mutex>

#include "oddsmith/story/vector/wavefront.h"

namespace oddsmith::story {

ThreadTally threadtest(const Story& story, std::uint64_t seed, parallel::Range threads,
                       const parallel::Control& control) {
  const vector::ThreadPrograms programs(story);
  ThreadTally total = story.empty_tally();
  std::mutex mutex;
  parallel::run_workers(threads, vector::Wavefront::batch_size(programs), control,
                        [&](parallel::Chunks& batches) {
                          vector::Wavefront wavefront(programs, seed);
                          ThreadTally own = story.empty_tally();
                          while (const auto batch = batches.next()) {
                            if (const auto played = wavefront.play(*batch, control)) own.merge(*played);
                          }
                          const std::scoped_lock lock(mutex);
                          total.merge(own);
                        });
  return total;
}

}  // namespace oddsmith::story
