#include "oddsmith/story/scalar/decisions.h"

#include <algorithm>

#include "oddsmith/story/scalar/sight.h"

namespace oddsmith::story::scalar {
namespace {

// Closes the offer, and says by what, unless the condition holds.
bool passes(Situation& situation, const std::optional<Rule>& condition, const Frame& frame, Offer& offer) {
  if (!condition || situation.holds(*condition, frame)) return true;
  offer.refusal = situation.latest();
  return false;
}

void open_with_value(Situation& situation, const std::optional<Rule>& rule, const Frame& frame,
                     Offer& offer) {
  offer.value = rule ? situation.value(*rule, Use::inclination, frame).value() : 0;
  offer.open = std::isfinite(offer.value);
  if (!offer.open) offer.refusal = situation.latest();
}

std::vector<Offer> offers_to(Situation& situation, const Role& role, const Frame& frame) {
  std::vector<Offer> offers;
  offers.reserve(role.options.size());
  const auto reactor = static_cast<int>(frame.self);
  for (const Option& option : role.options) {
    const auto add = [&](int target, const Frame& view) {
      Offer offer = {
          .choice = static_cast<int>(&option - role.options.data()), .actor = reactor, .target = target};
      if (passes(situation, option.among, view, offer) && passes(situation, option.when, view, offer)) {
        open_with_value(situation, option.inclination, view, offer);
      }
      offers.push_back(std::move(offer));
    };
    if (!option.among) add(no_actor, frame);
    for (int target = 0; option.among && target < situation.world().cast_size(); ++target) {
      if (target != reactor) add(target, frame.for_target(target));
    }
  }
  return offers;
}

bool is_above(double value, double other) { return value > other && formula::paper_order(value, other) > 0; }

// The open offer of highest value, the first on a tie.
std::optional<std::size_t> best_of(const std::vector<Offer>& offers) {
  std::optional<std::size_t> best;
  for (std::size_t i = 0; i < offers.size(); ++i) {
    if (offers[i].open && (!best || is_above(offers[i].value, offers[*best].value))) best = i;
  }
  return best;
}

int keenest_of(Situation& situation, const std::vector<int>& actors, const Role& role, const Frame& frame,
               Trial& trial) {
  int keenest = no_actor;
  double highest = -formula::infinity;
  for (const int actor : actors) {
    const std::vector<Offer> offers = offers_to(situation, role, frame.for_candidate(actor));
    const std::optional<std::size_t> best = best_of(offers);
    if (keenest == no_actor || (best && is_above(offers[*best].value, highest))) keenest = actor;
    if (best && is_above(offers[*best].value, highest)) highest = offers[*best].value;
    if (situation.explains) trial.passed_over.insert(trial.passed_over.end(), offers.begin(), offers.end());
  }
  std::erase_if(trial.passed_over, [keenest](const Offer& offer) { return offer.actor == keenest; });
  return keenest;
}

// Among the trial's open offers, if there are any.
void choose_among(Situation& situation, const Chooser& chooser, const Frame& frame, Trial& trial) {
  trial.chosen = best_of(trial.offers);
  if (!trial.chosen || chooser.choose == Choose::best) return;
  const float temperature =
      chooser.temperature ? situation.value(*chooser.temperature, Use::temperature, frame).head : 1;
  const Number highest = Number::of(trial.offers[*trial.chosen].value);
  for (Offer& offer : trial.offers)
    offer.weight =
        offer.open ? choice_weight(chooser.choose, Number::of(offer.value), highest, temperature) : 0;
  trial.chosen = situation.pick_by_weight(chooser, trial, temperature, frame);
}

void close_outranked(Situation& situation, const Frame& frame, std::vector<Offer>& scenes) {
  std::vector<double> priorities(scenes.size());
  double top = -formula::infinity;
  for (std::size_t i = 0; i < scenes.size(); ++i) {
    if (!scenes[i].open) continue;
    const double desirability = scenes[i].value;
    open_with_value(situation, situation.world().verbs[scenes[i].choice].scene->priority, frame, scenes[i]);
    priorities[i] = std::exchange(scenes[i].value, desirability);
    if (scenes[i].open && is_above(priorities[i], top)) top = priorities[i];
  }
  for (std::size_t i = 0; i < scenes.size(); ++i) {
    scenes[i].is_outranked = scenes[i].open && is_above(top, priorities[i]);
    scenes[i].open = scenes[i].open && !scenes[i].is_outranked;
  }
}

}  // namespace

int any_of(Situation& situation, const std::vector<int>& actors, std::uint32_t site, const Frame& frame) {
  if (actors.size() <= 1) return actors.empty() ? no_actor : actors[0];
  return actors[situation.pick_evenly(actors.size(), site, frame)];
}

Trial cast_role(Situation& situation, const Role& role, const Frame& frame) {
  Trial trial;
  if (role.pick == Pick::random && !situation.explains && situation.world().cast_size() == 1) {
    trial.reactor = situation.holds(role.who, frame.for_candidate(0)) ? 0 : no_actor;
    return trial;
  }
  std::vector<int> fit;
  for (int actor = 0; actor < situation.world().cast_size(); ++actor) {
    if (situation.holds(role.who, frame.for_candidate(actor))) {
      fit.push_back(actor);
    } else if (situation.explains) {
      trial.unfit.emplace_back(actor, situation.latest());
    }
  }
  trial.reactor = role.pick == Pick::keenest ? keenest_of(situation, fit, role, frame, trial)
                                             : any_of(situation, fit, role.cast_site, frame);
  return trial;
}

void choose_option(Situation& situation, const Role& role, const Frame& frame, Trial& trial) {
  if (trial.reactor == no_actor) return;
  if (situation.world().is_director(role)) {
    Trial picked = pick_scene(situation, frame);
    for (int place = 0; Offer & offer : picked.offers) offer.choice = place++;
    picked.reactor = trial.reactor;
    trial = std::move(picked);
    return;
  }
  // The keenest meets the same draws again, so its winning values stand, and their faults count once.
  const std::size_t faults = situation.faults.size();
  trial.offers = offers_to(situation, role, frame.for_reactor(trial.reactor, role));
  if (role.pick == Pick::keenest) situation.faults.resize(faults);
  if (situation.story().steers(role)) return ask_strategy(situation, role, frame, trial);
  choose_among(situation, role, frame.for_choice(trial.reactor, 0), trial);
}

std::optional<Event> take_option(Situation& situation, const Option& option, int reactor, int target,
                                 const Frame& frame) {
  const Frame view = frame.for_choice(reactor, std::max(target, 0));
  situation.run(option.effects, view);
  return event_after(situation, option, view);
}

std::optional<Event> event_after(Situation& situation, const Option& option, const Frame& view) {
  if (!option.verb) return std::nullopt;
  const Expr& object = option.object.tree;
  const float place = object.kind == Kind::actor ? view.actor(object.id)
                                                 : situation.value(option.object, Use::condition, view).head;
  return Event{*option.verb, static_cast<int>(view.self), static_cast<int>(place)};
}

std::optional<Event> act_on_choice(Situation& situation, const Role& role, const Frame& frame, Trial& trial) {
  const Offer& offer = trial.offers[*trial.chosen];
  const Option& option = role.options[offer.choice];
  const std::optional<Event> next = take_option(situation, option, trial.reactor, offer.target, frame);
  if (situation.explains) {
    const Frame view = frame.for_choice(trial.reactor, std::max(offer.target, 0));
    trial.changes = std::exchange(situation.changes, {});
    trial.text = option.text ? situation.filled(*option.text, view) : "";
  }
  return next;
}

Offer scene_offer(Situation& situation, int verb, const Frame& frame) {
  const Scene& scene = *situation.world().verbs[verb].scene;
  Offer offer = {.choice = verb};
  if (!(scene.once && situation.has_happened(verb)) && passes(situation, scene.cooldown, frame, offer) &&
      passes(situation, scene.when, frame, offer)) {
    open_with_value(situation, scene.desirability, frame, offer);
  }
  return offer;
}

Trial pick_scene(Situation& situation, const Frame& frame) {
  const World& world = situation.world();
  Trial trial = {.changes = std::exchange(situation.changes, {})};
  trial.offers.reserve(world.scenes.size());
  for (const int verb : world.scenes) trial.offers.push_back(scene_offer(situation, verb, frame));
  if (world.has_priorities) close_outranked(situation, frame, trial.offers);
  choose_among(situation, world.director, frame, trial);
  return trial;
}

}  // namespace oddsmith::story::scalar
