#include "oddsmith/story/exact/state_space.h"

#include <algorithm>
#include <mutex>
#include <set>

#include "oddsmith/base/error.h"

namespace oddsmith::story::exact {
namespace {

constexpr std::uint64_t states_a_piece = 64, pieces_a_batch = 64;

// For each state allowed, and for at least `least_scale` of them.
constexpr std::uint64_t least_scale = 50'000;
constexpr std::uint64_t most_key_bytes = 200, most_transitions = 8, most_forks = 100,
                        most_forks_in_a_piece = 12;

}  // namespace

StateSpace::StateSpace(const Plan& plan, std::uint64_t max_states)
    : plan_(plan), max_states_(max_states), scale_(std::max(max_states, least_scale)) {
  keys_.add("", StateSet::hash_of(""));
  explorers_.emplace_back(plan);
}

void StateSpace::check_limits(std::size_t states, std::size_t bytes) const {
  if (states > max_states_) throw TooLarge("over {} states", max_states_);
  if (bytes > most_key_bytes * scale_)
    throw TooLarge("over {} MB of states", most_key_bytes * scale_ / 1'000'000);
  if (transitions_ > most_transitions * scale_)
    throw TooLarge("over {} transitions between its states", most_transitions * scale_);
  if (forks_ > most_forks * scale_) throw TooLarge("over {} draws to follow", most_forks * scale_);
}

StateSpace::Piece StateSpace::expand(parallel::Range states, Explorer& explorer) {
  Piece piece;
  std::vector<stats::Transition> steps;
  std::vector<std::size_t> latest_step;  // by target: where in `steps` it last stood
  const std::function<bool(const Way&)> add_way = [&](const Way& way) {
    const std::uint32_t hash = StateSet::hash_of(way.to), to = piece.targets.add(way.to, hash);
    if (to == piece.hashes.size()) {
      piece.hashes.push_back(hash);
      latest_step.push_back(0);
      check_limits(piece.targets.size(), piece.targets.bytes() * pieces_a_batch / 4);
    }
    const auto events = static_cast<std::uint32_t>(way.events.size());
    std::size_t& place = latest_step[to];
    if (place >= steps.size() || steps[place].to != to || steps[place].label != events) {
      place = steps.size();
      steps.push_back({to, events, 0});
    }
    steps[place].chance += way.chance;
    return true;
  };

  explorer.forks.taken = 0;
  explorer.forks.most_taken = most_forks_in_a_piece * scale_;
  std::uint64_t transitions = 0;
  for (std::uint64_t state = states.begin; state < states.end; ++state) {
    steps.clear();
    explorer.for_each_way(keys_[state], add_way);
    piece.chain.add_state(steps);
    transitions += steps.size();
  }
  transitions_ += transitions;
  forks_ += explorer.forks.taken;
  check_limits(0, 0);
  return piece;
}

void StateSpace::merge(const Piece& piece) {
  for (const std::uint32_t hash : piece.hashes) keys_.prefetch(hash);
  std::vector<std::uint32_t> numbers(piece.targets.size());
  for (std::size_t i = 0; i < numbers.size(); ++i) numbers[i] = keys_.add(piece.targets[i], piece.hashes[i]);
  std::vector<stats::Transition> steps;
  for (std::size_t state = 0; state < piece.chain.size(); ++state) {
    steps.assign(piece.chain.from(state).begin(), piece.chain.from(state).end());
    for (stats::Transition& step : steps) {
      step.to = numbers[step.to];
      if (step.to == parents_.size()) parents_.push_back(static_cast<std::uint32_t>(chain_.size()));
    }
    chain_.add_state(steps);
  }
  check_limits(keys_.size(), keys_.bytes());
}

void StateSpace::expand_batch(const parallel::Control& control) {
  const parallel::Range batch = {chain_.size(),
                                 std::min(keys_.size(), chain_.size() + states_a_piece * pieces_a_batch)};
  if (batch.size() <= states_a_piece) return merge(expand(batch, explorers_.front()));

  std::vector<Piece> pieces((batch.size() - 1) / states_a_piece + 1);
  std::mutex mutex;
  std::size_t workers = 0;
  const auto own_explorer = [&]() -> Explorer& {
    const std::scoped_lock lock(mutex);
    return ++workers > explorers_.size() ? explorers_.emplace_back(plan_) : explorers_[workers - 1];
  };
  parallel::run_workers(batch, states_a_piece, {.jobs = control.jobs}, [&](parallel::Chunks& chunks) {
    Explorer& explorer = own_explorer();
    while (const auto states = chunks.next())
      pieces[(states->begin - batch.begin) / states_a_piece] = expand(*states, explorer);
  });
  for (const Piece& piece : pieces) merge(piece);
}

bool StateSpace::explore(const parallel::Control& control) {
  try {
    while (chain_.size() < keys_.size()) {
      if (control.cancelled()) return false;
      expand_batch(control);
    }
  } catch (const TooLarge& error) {
    throw Error("too large for exact odds: the world has {}.{} Use threadtest, or raise --max-states",
                error.message(), widest_items());
  }
  return true;
}

// Which items take the most values, among states spread evenly over those found.
std::string StateSpace::widest_items() {
  constexpr std::size_t bytes_sampled = 2'000'000, most_named = 3;
  std::vector<std::set<std::uint32_t>> values(plan_.item_count());
  Explorer& reader = explorer();
  for (std::size_t state = 1; state < keys_.size(); state += keys_.bytes() / bytes_sampled + 1) {
    if (outcome_at(plan_.story.world, keys_[state])) continue;
    const Items& kept = plan_.kept[reader.load(keys_[state]).verb];
    for (std::size_t id = kept.find_first(); id != Items::npos; id = kept.find_next(id)) {
      const std::span<const float> item = reader.item(id);
      values[id].insert(StateSet::hash_of({reinterpret_cast<const char*>(item.data()), item.size_bytes()}));
    }
  }
  std::vector<std::string> named;
  while (named.size() < std::min(most_named, values.size())) {
    const auto widest = std::ranges::max_element(values, {}, &std::set<std::uint32_t>::size);
    if (widest->size() < 2) break;
    named.push_back(
        fmt::format("{} (at least {})", plan_.item_name(widest - values.begin()), widest->size()));
    widest->clear();
  }
  return named.empty() ? "" : fmt::format(" What takes the most values: {}.", fmt::join(named, ", "));
}

ThreadTally StateSpace::seen() const {
  ThreadTally total = plan_.story.empty_tally();
  for (const Explorer& each : explorers_) total.merge(each.seen);
  return total;
}

Explorer& StateSpace::explorer() {
  explorers_.front().forks.most_taken = ~0ULL;
  return explorers_.front();
}

}  // namespace oddsmith::story::exact
