#include "oddsmith/story/scalar/tallies.h"

#include "oddsmith/story/scalar/decisions.h"
#include "oddsmith/story/scalar/player.h"

namespace oddsmith::story::scalar {
namespace {

// An option with `among` is offered once, however many of its targets are open.
template <class IdOf>
void add_trial(ThreadTally& tally, const Trial& trial, IdOf id_of) {
  int counted = -1;
  for (const Offer& offer : trial.offers) {
    if (offer.open && std::exchange(counted, offer.choice) != offer.choice)
      ++tally.offered[id_of(offer.choice)];
  }
  if (trial.chosen) ++tally.chosen[id_of(trial.offers[*trial.chosen].choice)];
}

void add_thread(ThreadTally& tally, const Story& story, Player& player, std::uint64_t thread) {
  player.meet_context(thread);
  std::vector<std::uint16_t> verbs;
  std::optional<Outcome> outcome;
  for (Turn turn = player.open();; turn = player.play(*turn.next)) {
    add_choices(tally, story.world, turn);
    outcome = outcome_after(story, turn, verbs.size());
    if (outcome) break;
    tally.add_transitions(turn.event.verb, turn.next->verb, verbs.size(), 1);
    ++tally.events[turn.next->verb];
    verbs.push_back(static_cast<std::uint16_t>(turn.next->verb));
  }
  tally.add_lengths(verbs.size(), 1);
  if (outcome->kind == Outcome::Kind::loopybooby) {
    tally.add_loops(std::span(verbs).last(std::min(verbs.size(), ThreadTally::loop_window)), {1, thread});
  } else {
    tally.stopped[outcome->verb + 1].add(thread);
  }
  for (std::size_t i = 0; i < story.measures.size(); ++i) {
    tally.measures[i].add(
        player.situation().value(story.measures[i], Use::inclination, player.frame(Phase::measure)).value());
  }
  for (const std::uint32_t source : player.situation().faults) tally.faults[source].add(thread);
}

}  // namespace

void add_choices(ThreadTally& tally, const World& world, const Turn& turn) {
  for (std::size_t role = 0; role < turn.roles.size(); ++role) {
    const std::vector<Option>& options = world.verbs[turn.event.verb].roles[role].options;
    add_trial(tally, turn.roles[role], [&](int option) { return options[option].id; });
  }
  if (turn.director) add_trial(tally, *turn.director, [&](int verb) { return scene_id(world, verb); });
}

ThreadTally threadtest(const Story& story, std::uint64_t seed, parallel::Range threads) {
  ThreadTally tally = story.empty_tally();
  Player player(story, seed);
  for (std::uint64_t thread = threads.begin; thread < threads.end; ++thread)
    add_thread(tally, story, player, thread);
  return tally;
}

RoleTally quicktest(const Story& story, RoleRef role_ref, const std::vector<Pin>& pins, std::uint64_t seed,
                    parallel::Range samples) {
  const Role& role = role_ref.in(story.world);
  const std::vector<std::size_t> firsts = first_slices(story.world, role);
  const auto slice_of = [&](const Trial& trial) {
    if (!trial.chosen) return firsts.back() + (trial.reactor == no_actor ? 1 : 0);
    const Offer& offer = trial.offers[*trial.chosen];
    return firsts[offer.choice] + std::max(offer.target, 0);
  };
  RoleTally tally(story.world, role_ref, pins.size());
  Player player(story, seed);
  Situation& situation = player.situation();
  for (std::uint64_t sample = samples.begin; sample < samples.end; ++sample, ++tally.samples) {
    player.meet_context(sample);
    const bool is_director = role_ref.verb == start_verb;
    if (!is_director) player.happen({role_ref.verb, player.latest().subject, player.latest().object});
    const Frame frame = player.frame(is_director ? Phase::director : Phase::event);
    if (is_director && !story.theoretical) situation.run(story.world.director.effects, frame);
    Trial trial = cast_role(situation, role, frame);
    choose_option(situation, role, frame, trial);
    ++tally.counts[slice_of(trial)];
    for (const std::uint32_t source : situation.faults) tally.add_faults(source, {1, sample});

    for (std::size_t i = 0; i < pins.size(); ++i) {
      if (trial.reactor != no_actor) situation.pin(pins[i], frame.for_reactor(trial.reactor, role));
      choose_option(situation, role, frame, trial);
      situation.unpin();
      ++tally.counts[(i + 1) * tally.slices + slice_of(trial)];
    }
  }
  return tally;
}

}  // namespace oddsmith::story::scalar
