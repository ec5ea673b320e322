#include "oddsmith/parallel/driver.h"

#include <algorithm>
#include <stdexcept>

#include "oddsmith/parallel/cores.h"

namespace oddsmith::parallel {

Chunks::Chunks(Range work, std::uint64_t chunk_size, const Control& control)
    : work_(work), chunk_size_(chunk_size), control_(control) {
  if (chunk_size == 0 || work.end < work.begin)
    throw std::invalid_argument("empty chunks or a reversed range");
  count_ = work.size() / chunk_size + (work.size() % chunk_size != 0 ? 1 : 0);
}

Range Chunks::first_chunks(std::uint64_t chunks) const {
  return {work_.begin, chunks >= count_ ? work_.end : work_.begin + chunks * chunk_size_};
}

std::optional<Range> Chunks::next() {
  if (abandoned_ || control_.cancelled()) return std::nullopt;
  const std::uint64_t index = next_.fetch_add(1, std::memory_order_relaxed);
  if (index >= count_) return std::nullopt;
  if (control_.progress) {
    const std::unique_lock lock(progress_mutex_, std::try_to_lock);
    if (lock.owns_lock()) control_.progress(first_chunks(index).size(), work_.size());
  }
  return Range{first_chunks(index).end, first_chunks(index + 1).end};
}

Range Chunks::claimed() const { return first_chunks(next_.load()); }

Range run_workers(Range work, std::uint64_t chunk_size, const Control& control,
                  const std::function<void(Chunks&)>& worker) {
  Chunks chunks(work, chunk_size, control);
  const unsigned wanted = control.jobs == 0 ? available_cores() : std::min(control.jobs, available_cores());
  const int jobs = static_cast<int>(std::min<std::uint64_t>(wanted, chunks.count()));
  if (jobs <= 1) {
    worker(chunks);
    return chunks.claimed();
  }
  run_jobs(jobs, [&] {
    try {
      worker(chunks);
    } catch (...) {
      chunks.abandon();
      throw;
    }
  });
  return chunks.claimed();
}

Range for_each_chunk(Range work, std::uint64_t chunk_size, const Control& control,
                     const std::function<void(Range)>& body) {
  return run_workers(work, chunk_size, control, [&](Chunks& chunks) {
    while (const auto chunk = chunks.next()) body(*chunk);
  });
}

}  // namespace oddsmith::parallel
