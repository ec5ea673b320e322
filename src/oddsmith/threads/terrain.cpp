#include "oddsmith/threads/terrain.h"

#include <set>

#include "oddsmith/threads/playable.h"

namespace oddsmith::threads {
namespace {

void add_clues_of(const Guard& guard, std::set<std::size_t>& clues) {
  if (!guard.is_compound()) clues.insert(guard.clue);
  for (const Guard& part : guard.parts) add_clues_of(part, clues);
}

// Any kind of story can be walked by its threads, though slowly and with no lean.
class ThreadWalker final : public Walker {
 public:
  ThreadWalker(std::unique_ptr<Thread> thread, std::uint32_t events_left)
      : thread_(std::move(thread)), events_left_(events_left) {
    settle();
  }

  std::unique_ptr<Walker> copy(std::uint64_t number) const override {
    return std::make_unique<ThreadWalker>(thread_->fork(number), events_left_);
  }

  Step step(double /*lean*/) override {
    constexpr double usual_work = 5000;
    thread_->step();
    --events_left_;
    settle();
    return {1, usual_work};
  }

  void read(std::span<float> clues) override {
    std::ranges::transform(std::span<const Reading>(thread_->values()).first(clues.size()), clues.begin(),
                           [](const Reading& reading) { return static_cast<float>(reading.value); });
  }

 private:
  void settle() {
    const std::optional<Event>& next = thread_->turn().next;
    if (!next) {
      outcome = thread_->outcome();
    } else if (events_left_ == 0) {
      outcome = {Outcome::Kind::loopybooby};
    } else {
      point = next->verb;
    }
  }

  std::unique_ptr<Thread> thread_;
  std::uint32_t events_left_;
};

}  // namespace

Guard Guard::of_parts(bool needs_all, std::vector<Guard> parts) {
  Guard whole = {needs_all ? Kind::all : Kind::any};
  for (Guard& part : parts) {
    if (part.kind == whole.kind) {
      whole.parts.insert(whole.parts.end(), part.parts.begin(), part.parts.end());
    } else if (!part.is_compound() || !part.parts.empty()) {
      whole.parts.push_back(std::move(part));
    }
  }
  return whole;
}

Guard Guard::negated() const {
  constexpr std::array opposites = {Kind::any,     Kind::all,  Kind::at_least, Kind::greater,
                                    Kind::at_most, Kind::less, Kind::unequal,  Kind::equal};
  Guard opposite = {opposites.at(static_cast<std::size_t>(kind)), clue, bound};
  for (const Guard& part : parts) opposite.parts.push_back(part.negated());
  return opposite;
}

void Terrain::add_gate(const std::string& name, Clue::Tie tie, const Guard& guard) {
  std::set<std::size_t> read;
  add_clues_of(guard, read);
  if (read.size() < 2 || gates.size() >= most_gates || std::ranges::count(gates, guard, &Gate::guard) > 0)
    return;
  if (guard.kind == Guard::Kind::all) return gates.push_back({name, tie, guard});
  // Each way has a gate of its own, or the nearest would hide the others. The way on may also be where all
  // fail.
  for (const Guard& part : guard.parts) add_gate(name, tie, part);
  add_gate(name, tie, guard.negated());
}

std::vector<float> distances_to(const std::vector<int>& goals, const std::vector<std::vector<int>>& sources) {
  std::vector<float> distances(sources.size(), -1);
  std::vector<int> queue = goals;
  for (const int goal : goals) distances[goal] = 0;
  for (std::size_t i = 0; i < queue.size(); ++i) {
    for (const int source : sources[queue[i]]) {
      if (distances[source] >= 0) continue;
      distances[source] = distances[queue[i]] + 1;
      queue.push_back(source);
    }
  }
  std::ranges::replace(distances, -1.0F, queue.empty() ? 0 : distances[queue.back()] + 1);
  return distances;
}

Terrain Playable::terrain(std::uint64_t seed, const Expectation& /*goal*/,
                          const std::string& progress) const {
  if (!progress.empty()) throw Error("this kind of story has no formulas for --progress");
  const auto start = [this, seed, most = setting().max_events](std::uint64_t number) {
    std::unique_ptr<Thread> begun = thread(seed);
    begun->begin(number);
    return std::make_unique<ThreadWalker>(std::move(begun), most);
  };
  Terrain terrain = {.starter = [start] { return start; },
                     .distances = std::vector<float>(outline().places.size())};
  const std::unique_ptr<Thread> first = thread(seed);
  first->begin(0);
  for (const Reading& reading : first->values()) {
    if (terrain.clues.size() < Terrain::most_clues) terrain.clues.push_back({reading.term});
  }
  return terrain;
}

}  // namespace oddsmith::threads
