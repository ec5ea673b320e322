#include "oddsmith/story/exact/state_space.h"

#include <algorithm>
#include <mutex>
#include <set>

#include "oddsmith/base/error.h"
#include "oddsmith/story/exact/solved_player.h"
#include "oddsmith/story/exact/widest_items.h"
#include "oddsmith/story/unmet_context.h"

namespace oddsmith::story::exact {
namespace {

constexpr std::uint64_t states_a_piece = 128, pieces_a_batch = 64;

// For each state allowed, and for at least `least_scale` of them.
constexpr std::uint64_t least_scale = 200'000;
constexpr std::uint64_t most_bytes = 120, most_branches = 40, most_branches_in_a_piece = 3;

// Adds up the ways from one state that have the same target and the same number of events.
class StepJoiner {
 public:
  explicit StepJoiner(std::vector<stats::Transition>& steps) : steps_(steps) {}

  void next_state() { first_ = steps_.size(); }

  void add(const stats::Transition& step) {
    std::size_t& end = slot_of(step);
    if (end > first_) {
      steps_[end - 1].chance += step.chance;
      return;
    }
    steps_.push_back(step);
    end = steps_.size();
    if (2 * (steps_.size() - first_) <= ends_.size()) return;
    ends_.assign(4 * ends_.size(), 0);
    for (std::size_t i = first_; i < steps_.size(); ++i) slot_of(steps_[i]) = i + 1;
  }

 private:
  std::size_t& slot_of(const stats::Transition& step) {
    for (std::size_t i = (step.to * 0x9e3779b97f4a7c15 >> 32) + step.label;; ++i) {
      std::size_t& end = ends_[i & (ends_.size() - 1)];
      if (end <= first_ || (steps_[end - 1].to == step.to && steps_[end - 1].label == step.label)) return end;
    }
  }

  std::vector<stats::Transition>& steps_;
  std::size_t first_ = 0;
  // A hash table of places in `steps_`, plus 1. Those of earlier states count as vacant.
  std::vector<std::size_t> ends_ = std::vector<std::size_t>(16);
};

// Labels the transitions of open choices, as the ways come.
class BranchMarker {
 public:
  // Whether the way begins a branch, whose transitions are then not to be joined with earlier ones.
  bool begins_branch(const Way& way, std::size_t next_step) {
    if (std::exchange(branch_, way.branch) == way.branch) return false;
    if (way.branch != 0) firsts_.emplace_back(next_step, way.branch == way.choice);
    return true;
  }

  void mark(std::vector<stats::Transition>& steps) const {
    for (const auto& [step, begins_choice] : firsts_)
      steps[step].label |= stats::ChoiceLabel{.begins_choice = begins_choice, .begins_option = 1}.bits();
  }

  static std::uint32_t label_of(const Way& way) {
    return stats::ChoiceLabel{.length = static_cast<std::uint32_t>(way.events.size()),
                              .option = way.branch == 0 ? 0 : way.option + 1}
        .bits();
  }

 private:
  std::uint64_t branch_ = 0;
  std::vector<std::pair<std::size_t, bool>> firsts_;
};

}  // namespace

StateSpace::StateSpace(const Story& story, Plan plan, std::uint64_t max_states)
    : story_(story),
      plan_(std::move(plan)),
      max_states_(max_states),
      scale_(std::max(max_states, least_scale)) {
  keys_.add("", StateSet::hash_of(""));
  explorers_.emplace_back(plan_);
}

void StateSpace::check_limits(std::size_t states, std::size_t bytes) const {
  if (states > max_states_) throw TooLarge("over {} states", max_states_);
  if (keys_.bytes() + chain_.bytes() + unmerged_bytes_ + bytes > most_bytes * scale_)
    throw TooLarge("over {} MB of states and transitions", most_bytes * scale_ / 1'000'000);
  if (branches_ > most_branches * scale_)
    throw TooLarge("over {} branches to follow", most_branches * scale_);
}

// It only reads what the pieces share, so the slow search for known states runs on every core.
StateSpace::Piece StateSpace::expand(parallel::Range states, Explorer& explorer) {
  Piece piece;
  StepJoiner joiner(piece.steps);
  BranchMarker marker;
  const auto bytes = [&piece] {
    constexpr std::size_t per_state = 40;
    return piece.fresh.bytes() + piece.fresh.size() * per_state +
           piece.steps.size() * sizeof(stats::Transition);
  };
  const auto number_of = [&](std::string_view key) {
    const std::uint32_t hash = StateSet::hash_of(key);
    if (const std::optional<std::uint32_t> known = keys_.find(key, hash)) return *known;
    const std::uint32_t number = piece.fresh.add(key, hash);
    if (number == piece.hashes.size()) {
      piece.hashes.push_back(hash);
      check_limits(piece.fresh.size(), bytes());
    }
    return number | Piece::is_fresh;
  };
  const Explorer::Visitor add_way = [&](const Way& way) {
    if (marker.begins_branch(way, piece.steps.size())) joiner.next_state();
    joiner.add({number_of(way.to), BranchMarker::label_of(way), way.chance});
    return true;
  };

  explorer.budget = {.most = most_branches_in_a_piece * scale_};
  for (std::uint64_t state = states.begin; state < states.end; ++state) {
    joiner.next_state();
    explorer.for_each_way(keys_[state], add_way);
    piece.ends.push_back(piece.steps.size());
  }
  marker.mark(piece.steps);
  unmerged_bytes_ += bytes();
  branches_ += explorer.budget.spent;
  check_limits(0, 0);
  return piece;
}

void StateSpace::merge(Piece& piece) {
  for (const std::uint32_t hash : piece.hashes) keys_.prefetch(hash);
  std::vector<std::uint32_t> numbers(piece.fresh.size());
  for (std::size_t i = 0; i < numbers.size(); ++i) numbers[i] = keys_.add(piece.fresh[i], piece.hashes[i]);
  for (std::size_t begin = 0; const std::size_t end : piece.ends) {
    const std::span steps = std::span(piece.steps).subspan(begin, end - begin);
    for (stats::Transition& step : steps) {
      if (step.to >= Piece::is_fresh) step.to = numbers[step.to - Piece::is_fresh];
      if (step.to == parents_.size()) parents_.push_back(static_cast<std::uint32_t>(chain_.size()));
    }
    chain_.add_row(steps);
    begin = end;
  }
  unmerged_bytes_ = 0;
  check_limits(keys_.size(), 0);
}

void StateSpace::expand_batch(const parallel::Control& control) {
  const parallel::Range batch = {
      chain_.size(), std::min<std::uint64_t>(keys_.size(), chain_.size() + states_a_piece * pieces_a_batch)};
  if (batch.size() <= states_a_piece) {
    Piece piece = expand(batch, explorers_.front());
    return merge(piece);
  }

  std::vector<Piece> pieces((batch.size() - 1) / states_a_piece + 1);
  std::mutex mutex;
  std::size_t workers = 0;
  const auto own_explorer = [&]() -> Explorer& {
    const std::scoped_lock lock(mutex);
    return ++workers > explorers_.size() ? explorers_.emplace_back(plan_) : explorers_[workers - 1];
  };
  parallel::run_workers(batch, states_a_piece, {.jobs = control.jobs}, [&](parallel::Chunks& chunks) {
    Explorer& explorer = own_explorer();
    while (const auto states = chunks.next()) {
      // What it remembers saves work, and the work that counts must not depend on who got which piece.
      explorer.situation().forget_pools();
      pieces[(states->begin - batch.begin) / states_a_piece] = expand(*states, explorer);
    }
  });
  explorers_.front().situation().forget_pools();
  for (Piece& piece : pieces) merge(piece);
}

void StateSpace::explore(std::uint64_t enough, const parallel::Control& control) {
  try {
    while (chain_.size() < keys_.size() && keys_.size() < enough && !control.cancelled())
      expand_batch(control);
  } catch (const TooLarge& error) {
    throw Error("too large for exact odds: the world has {}.{} Use threadtest, or raise --max-states",
                error.message(), widest_items(plan_, keys_, replayer()));
  }
  if (chain_.size() > 0 && chain_.from(0).empty()) {
    throw UnmetContext(fmt::format("{} can never be met", story_.opening_name()),
                       scalar::Player::unmet_conditions(story_), story_.opening.location);
  }
}

Explorer& StateSpace::replayer() {
  explorers_.front().budget = {};
  return explorers_.front();
}

std::vector<Event> StateSpace::events_between(std::uint32_t from, std::uint32_t to) {
  std::vector<Event> events;
  replayer().for_each_way(keys_[from], [&](const Way& way) {
    events = way.events;
    return way.to != keys_[to];
  });
  return events;
}

std::vector<int> StateSpace::verbs_within(std::span<const std::uint32_t> states) {
  std::set<int> verbs;
  for (const std::uint32_t state : states) {
    replayer().for_each_way(keys_[state], [&](const Way& way) {
      if (!std::ranges::binary_search(states, keys_.find(way.to, StateSet::hash_of(way.to)).value()))
        return true;
      for (const Event& event : way.events) verbs.insert(event.verb);
      return true;
    });
  }
  return {verbs.begin(), verbs.end()};
}

threads::StateGraph StateSpace::graph() {
  return {chain_,
          parents_,
          plan_.story.measures.size(),
          [this](std::uint32_t state) { return end_at(plan_.story.world, keys_[state]); },
          std::bind_front(&StateSpace::events_between, this),
          std::bind_front(&StateSpace::verbs_within, this),
          true};
}

void StateSpace::add_findings(threads::Solution& solution) {
  ThreadTally seen = plan_.story.empty_tally();
  for (const Explorer& each : explorers_) seen.merge(each.seen);
  solution.coverage = coverage_of(plan_.story.world, seen);
  solution.faults = seen.faults;
}

std::unique_ptr<threads::Playable> StateSpace::into_player(stats::BestPlay play, double skill) {
  explorers_.clear();
  return with_solved_player(story_, {std::move(plan_), std::move(keys_), std::move(play), skill});
}

}  // namespace oddsmith::story::exact
