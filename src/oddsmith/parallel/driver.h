// The one way to use every core. Workers claim chunks of a range in order, so a cancelled run has done
// exactly a prefix of it. Results that merge exactly are then the same for any number of jobs.
//
//   auto [tally, done] = parallel::reduce({0, samples}, 4096, control, Tally{}, add_chunk, merge_tallies);
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <mutex>
#include <optional>
#include <utility>

namespace oddsmith::parallel {

// The work items begin, begin + 1, ..., end - 1.
struct Range {
  std::uint64_t begin = 0;
  std::uint64_t end = 0;

  std::uint64_t size() const { return end - begin; }
  bool operator==(const Range&) const = default;
};

struct Control {
  unsigned jobs = 0;                          // 0: all the cores that the process may use
  const std::atomic<bool>* cancel = nullptr;  // once true, no further chunk starts
  std::function<void(std::uint64_t claimed, std::uint64_t total)> progress = nullptr;  // one call at a time

  bool cancelled() const { return cancel != nullptr && cancel->load(std::memory_order_relaxed); }
};

// Hands out consecutive chunks to any number of workers.
class Chunks {
 public:
  Chunks(Range work, std::uint64_t chunk_size, const Control& control);

  // Empty when the work has run out or is cancelled.
  std::optional<Range> next();
  Range claimed() const;
  std::uint64_t count() const { return count_; }
  void abandon() { abandoned_ = true; }

 private:
  Range first_chunks(std::uint64_t chunks) const;

  Range work_;
  std::uint64_t chunk_size_;
  std::uint64_t count_;
  const Control& control_;
  std::atomic<std::uint64_t> next_{0};
  std::atomic<bool> abandoned_{false};
  std::mutex progress_mutex_;
};

unsigned available_cores();

// Calls `worker` once for each job; it takes chunks until there are none. Returns the part of `work` that
// is done. An exception from a worker stops the others and is thrown again here.
Range run_workers(Range work, std::uint64_t chunk_size, const Control& control,
                  const std::function<void(Chunks&)>& worker);

// Calls `body` for each chunk.
Range for_each_chunk(Range work, std::uint64_t chunk_size, const Control& control,
                     const std::function<void(Range)>& body);

// Each job copies `empty` and calls add(its_copy, chunk); merge(total, its_copy) then runs under a lock.
template <class Result, class Add, class Merge>
std::pair<Result, Range> reduce(Range work, std::uint64_t chunk_size, const Control& control,
                                const Result& empty, Add add, Merge merge) {
  Result total = empty;
  std::mutex mutex;
  const Range done = run_workers(work, chunk_size, control, [&](Chunks& chunks) {
    Result part = empty;
    while (const auto chunk = chunks.next()) add(part, *chunk);
    const std::scoped_lock lock(mutex);
    merge(total, part);
  });
  return {std::move(total), done};
}

}  // namespace oddsmith::parallel
