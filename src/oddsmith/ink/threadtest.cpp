// A Story's threads on every core.
#include <mutex>

#include "oddsmith/ink/plain/thread.h"

namespace oddsmith::ink {
namespace {

// Calls play_one(reader, thread, own) on each, and then merge(reader, own) under a lock.
template <class Own, class Play, class Merge>
void read_threads(const Story& story, parallel::Range threads, const parallel::Control& control,
                  const Own& empty, const Play& play_one, const Merge& merge) {
  // The threads may be few and slow, and one core must not be left with the last of them.
  const std::uint64_t chunk = std::clamp<std::uint64_t>(threads.size() / 4096, 1, 64);
  std::mutex mutex;
  parallel::run_workers(threads, chunk, control, [&](parallel::Chunks& chunks) {
    fast::Reader reader = story.reader();
    Own own = empty;
    while (const auto range = chunks.next()) {
      for (std::uint64_t thread = range->begin; thread < range->end; ++thread) play_one(reader, thread, own);
    }
    const std::scoped_lock lock(mutex);
    merge(reader, own);
  });
}

}  // namespace

// Stored jobs rest on it, so it is measured on the plain player, which need
// not change.
std::uint64_t Story::usual_threads() const {
  constexpr double usual_work = 1.6e9;  // a second or two of two cores
  constexpr std::uint64_t enough_work = 200'000, most_work = 3'000'000, most_tried = 30;
  plain::Thread thread(*this, 0);
  std::uint64_t work = 0, tried = 0;
  for (; tried < most_tried && work < enough_work; work += thread.player().work()) {
    std::uint64_t choices = 1;
    for (thread.begin(tried++);
         thread.turn().next && choices < setup_.max_choices && thread.player().work() < most_work; ++choices)
      thread.step();
    if (thread.turn().next) work += thread.player().work() / choices * (setup_.max_choices - choices);
  }
  return threads::threads_within(usual_work * static_cast<double>(tried), work * slowness_);
}

threads::ThreadTally Story::play(std::uint64_t seed, parallel::Range threads,
                                 const parallel::Control& control) const {
  threads::ThreadTally total = empty_tally();
  read_threads(
      *this, threads, control, nullptr,
      [seed](fast::Reader& reader, std::uint64_t thread, auto) { reader.play(seed, thread); },
      [&total](fast::Reader& reader, auto) { total.merge(reader.tally()); });
  return total;
}

threads::ThreadTally Story::play_each(std::uint64_t seed, threads::ThreadEnds& ends,
                                      const parallel::Control& control) const {
  const auto play_one = [&](fast::Reader& reader, std::uint64_t thread, auto) {
    const std::size_t at = thread - ends.threads.begin;
    ends.outcomes[at] = static_cast<std::uint32_t>(numbering().number_of(reader.play(seed, thread)));
    for (std::size_t i = 0; i < ends.measures.size(); ++i) ends.measures[i][at] = reader.measures()[i];
  };
  threads::ThreadTally total = empty_tally();
  read_threads(*this, ends.threads, control, nullptr, play_one,
               [&total](fast::Reader& reader, auto) { total.merge(reader.tally()); });
  return total;
}

std::optional<threads::EndValues> Story::end_values(std::uint64_t seed, const threads::ThreadTally& tally,
                                                    threads::WatchLimit limit,
                                                    const parallel::Control& control) const {
  constexpr std::size_t most_terms = 64, most_outcomes = 12;
  std::vector<std::size_t> watched;
  threads::EndValues empty;
  for (std::size_t id = 0; id < script().variables.size() && watched.size() < most_terms; ++id) {
    if (script().variables[id].kind != Script::Variable::Kind::global || !start_.variables[id].is_number())
      continue;
    watched.push_back(id);
    empty.terms.push_back(script().variables[id].name);
  }
  if (limit.threads == 0 || watched.empty() || control.cancelled()) return std::nullopt;
  for (const auto& [outcome, sighting] : tally.outcomes(outline())) {
    if (empty.ends.size() < most_outcomes)
      empty.ends.push_back({outcome, std::vector<stats::Summary>(watched.size())});
  }
  threads::EndValues total = empty;
  total.threads = limit.fewer_if_long ? std::min(limit.threads, usual_threads() / 20) : limit.threads;
  const auto watch = [&](fast::Reader& reader, std::uint64_t thread, threads::EndValues& own) {
    const auto end =
        std::ranges::find(own.ends, reader.play(seed, thread), &threads::EndValues::End::outcome);
    for (std::size_t term = 0; end != own.ends.end() && term < watched.size(); ++term) {
      const Value value = reader.variables()[watched[term]];
      end->terms[term].add(value.is_number() ? value.number() : std::numeric_limits<double>::quiet_NaN());
    }
  };
  read_threads(*this, {0, total.threads}, {control.jobs, control.cancel}, empty, watch,
               [&total](fast::Reader& /*reader*/, const threads::EndValues& own) {
                 for (std::size_t i = 0; i < own.ends.size(); ++i)
                   threads::merge_into(total.ends[i].terms, own.ends[i].terms);
               });
  return control.cancelled() ? std::nullopt : std::optional(std::move(total));
}

}  // namespace oddsmith::ink
