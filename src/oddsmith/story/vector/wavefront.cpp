#include "oddsmith/story/vector/wavefront.h"

#include <algorithm>
#include <bit>

#include "oddsmith/story/vector/decisions.h"

namespace oddsmith::story::vector {
namespace {

constexpr std::uint32_t usual_lanes = 4096, most_lanes = 16'384, lanes_a_verb = 16;
constexpr std::uint32_t most_row_floats = (16U << 20) / sizeof(float);
static_assert(most_lanes - 1 <= lane_mask && max_verbs <= lane_mask &&
              max_actors < 1U << (32 - object_shift));

std::uint32_t lowest_lane(std::span<const std::uint32_t> tickets) {
  std::uint32_t lowest = lane_mask;
  for (const std::uint32_t ticket : tickets) lowest = std::min(lowest, ticket & lane_mask);
  return lowest;
}

}  // namespace

std::uint32_t Wavefront::batch_size(const ThreadPrograms& programs) {
  // Many verbs split a batch into small groups.
  const auto verbs = static_cast<std::uint32_t>(programs.verbs.size());
  return std::clamp(most_row_floats / programs.layout.row_size, 1U,
                    std::clamp(lanes_a_verb * verbs, usual_lanes, most_lanes));
}

Wavefront::Wavefront(const ThreadPrograms& programs, std::uint64_t seed)
    : programs_(programs),
      world_(programs.story.world),
      rows_(std::size_t{batch_size(programs)} * programs.layout.row_size + formula::padding),
      trails_(batch_size(programs)),
      now_(world_.verbs.size(), trails_.size()),
      next_(now_),
      looping_(trails_.size() + formula::padding),
      undecided_(looping_.size()),
      directions_(looping_.size()) {
  bindings_.seed = seed;
  bindings_.memory = rows_.data();
  for (std::size_t i = 0; i < columns_.size(); ++i) {
    columns_[i].resize(looping_.size());
    bindings_.columns[i] = columns_[i].data();
  }
}

std::optional<ThreadTally> Wavefront::play(parallel::Range threads, const parallel::Control& control) {
  tally_.emplace(world_, programs_.story.measures.size());
  bindings_.first_item = threads.begin;
  bindings_.counters = tally_->offered.data();
  bindings_.faults = tally_->faults.data();
  const auto count = static_cast<std::uint32_t>(threads.size());
  if (!programs_.search.find(machine_, bindings_, count, control)) return std::nullopt;
  for (start(count); !next_.verbs().empty();) {
    if (control.cancelled()) return std::nullopt;
    std::swap(now_, next_);
    next_.clear();
    bindings_.parameters[parameter::step] = static_cast<float>(++step_);
    for (const int verb : now_.verbs()) play_verb(verb);
    ask_director();
  }
  return std::move(tally_);
}

void Wavefront::start(std::uint32_t count) {
  step_ = 0;
  bindings_.parameters[parameter::step] = 0;
  next_.clear();
  for (std::size_t lane = 0; lane < count && !programs_.fresh_row.empty(); ++lane) {
    std::copy_n(programs_.fresh_row.data(), programs_.fresh_row.size(),
                bindings_.memory + lane * programs_.layout.row_size);
  }
  machine_.run(programs_.start, bindings_, count);
  const Tickets tickets(columns_[column::next_ticket].data(), count);
  if (const std::optional<int> verb = programs_.story.opening.verb) {
    std::copy_n(tickets.data(), count, next_.end());
    next_.add(*verb, next_.end(), count);
    tally_->add_transitions(start_verb, *verb, 0, count);
  } else {
    wait_for_director(start_verb, tickets);
    ask_director();
  }
}

void Wavefront::play_verb(int id) {
  const Verb& verb = world_.verbs[id];
  const VerbProgram& program = programs_.verbs[id];
  // What lies past the group's end is older tickets, so the spare lanes of a vector read real rows.
  std::uint32_t* const group = bindings_.columns[column::ticket];
  Tickets tickets(group, now_.copy(id, group));
  note_events(id, tickets);
  machine_.run(program.event, bindings_, tickets.size());
  for (int role = 0; role < std::ssize(program.roles) && !tickets.empty(); ++role)
    tickets = play_role({id, role}, tickets);
  if (tickets.empty()) return;
  if (verb.is_ending || !verb.asks_director || world_.scenes.empty()) return stop(id, tickets);
  wait_for_director(id, tickets);
}

void Wavefront::note_events(int verb, Tickets tickets) {
  tally_->events[verb] += tickets.size();
  if (const std::uint32_t to_go = programs_.story.max_events - step_; to_go < ThreadTally::loop_window) {
    for (const std::uint32_t ticket : tickets)
      trails_[ticket & lane_mask][to_go] = static_cast<std::uint16_t>(verb);
  }
  if (!observer) return;
  for (const std::uint32_t ticket : tickets) {
    observer(bindings_.first_item + (ticket & lane_mask),
             {verb, static_cast<int>((ticket & subject_mask) >> subject_shift),
              static_cast<int>(ticket >> object_shift)});
  }
}

Wavefront::Tickets Wavefront::play_role(RoleRef tried, Tickets tickets) {
  const Role& role = tried.in(world_);
  const RoleProgram& program = programs_.verbs[tried.verb].roles[tried.role];
  run_scoring(machine_, program.scoring, bindings_, tickets.size(), world_.cast_size());
  machine_.run(program.choice, bindings_, tickets.size());
  if (watcher != nullptr) watcher->see_choices(tried, bindings_, tickets.size());
  const std::uint32_t* const next_tickets =
      world_.cast_size() > 1 ? bindings_.columns[column::next_ticket] : tickets.data();
  return route(
      tried.verb, tickets, next_tickets, bindings_.columns[column::result], role.options.size(),
      [&role](std::size_t choice) { return std::pair(role.options[choice].verb, role.options[choice].id); });
}

void Wavefront::wait_for_director(int verb, Tickets tickets) {
  const std::uint32_t waiting = undecided_after_.empty() ? 0 : undecided_after_.back().second;
  std::copy_n(tickets.data(), tickets.size(), undecided_.data() + waiting);
  undecided_after_.emplace_back(verb, waiting + tickets.size());
}

// One program serves the threads of every verb.
void Wavefront::ask_director() {
  if (undecided_after_.empty()) return;
  formula::Bindings bindings = bindings_;
  bindings.columns[column::ticket] = undecided_.data();
  bindings.columns[column::result] = directions_.data();
  machine_.run(programs_.director, bindings, undecided_after_.back().second);
  std::uint32_t begin = 0;
  for (const auto& [verb, end] : undecided_after_) {
    const Tickets tickets(undecided_.data() + begin, end - begin);
    const Tickets stuck =
        route(verb, tickets, tickets.data(), directions_.data() + begin, world_.scenes.size(),
              [this](std::size_t choice) {
                return std::pair(world_.scenes[choice], scene_id(world_, world_.scenes[choice]));
              });
    if (!stuck.empty()) stop(verb, stuck);
    begin = end;
  }
  undecided_after_.clear();
}

template <class Destination>
Wavefront::Tickets Wavefront::route(int verb, Tickets tickets, const std::uint32_t* next_tickets,
                                    const std::uint32_t* choices, std::size_t choice_count,
                                    Destination destination) {
  // At the last step the next event never happens, so the threads keep the tickets that they have.
  const bool is_last = step_ == programs_.story.max_events;
  std::uint32_t* const sorted = is_last ? looping_.data() : next_.end();
  std::size_t undecided = 0;
  for (const auto [choice, begin, count] : regrouper_.regroup(
           is_last ? tickets.data() : next_tickets, choices, tickets.size(), choice_count + 1, sorted)) {
    if (choice == choice_count) {
      undecided = count;
      std::copy_n(sorted + begin, count, tickets.data());
      continue;
    }
    const auto [next_verb, id] = destination(choice);
    tally_->chosen[id] += count;
    if (is_last) {
      stop_looping({sorted + begin, count});
    } else {
      tally_->add_transitions(verb, next_verb, step_, count);
      next_.add(next_verb, sorted + begin, count);
    }
  }
  return tickets.first(undecided);
}

void Wavefront::stop(int verb, Tickets tickets) {
  tally_->stopped[verb + 1].merge({tickets.size(), bindings_.first_item + lowest_lane(tickets)});
  finish(world_.stopping_at(verb), tickets);
}

void Wavefront::stop_looping(Tickets tickets) {
  const std::size_t length = std::min<std::size_t>(step_, ThreadTally::loop_window);
  for (Tickets rest = tickets; !rest.empty();) {
    const Trail& trail = trails_[rest[0] & lane_mask];
    const auto other = std::ranges::find_if(
        rest, [&](std::uint32_t ticket) { return trails_[ticket & lane_mask] != trail; });
    const Tickets alike(rest.begin(), other);
    tally_->add_loops(std::span(trail).first(length),
                      {alike.size(), bindings_.first_item + lowest_lane(alike)});
    rest = Tickets(other, rest.end());
  }
  finish({Outcome::Kind::loopybooby}, tickets);
}

void Wavefront::finish(const Outcome& outcome, Tickets tickets) {
  tally_->add_lengths(step_, tickets.size());
  formula::Bindings bindings = bindings_;
  bindings.columns[column::ticket] = tickets.data();
  if (watcher != nullptr) watcher->see_end(outcome, bindings, tickets.size());
  for (std::size_t i = 0; i < programs_.measures.size(); ++i) {
    machine_.run(programs_.measures[i], bindings, tickets.size());
    for (std::size_t lane = 0; lane < tickets.size(); ++lane)
      tally_->measures[i].add(number_in(bindings, lane));
  }
}

}  // namespace oddsmith::story::vector
