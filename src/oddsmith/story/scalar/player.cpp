#include "oddsmith/story/scalar/player.h"

#include <fmt/format.h>

#include "oddsmith/base/printable.h"
#include "oddsmith/story/scalar/decisions.h"
#include "oddsmith/story/unmet_context.h"
#include "oddsmith/threads/value_text.h"

namespace oddsmith::story::scalar {

int Player::cast_context(const std::optional<Rule>& filter, int excluded, std::uint32_t site,
                         const Frame& frame) {
  std::vector<int> fit;
  for (int actor = 0; actor < situation_.world().cast_size(); ++actor) {
    if (actor != excluded && (!filter || situation_.holds(*filter, frame.for_candidate(actor))))
      fit.push_back(actor);
  }
  return any_of(situation_, fit, site, frame);
}

std::optional<Refusal> Player::attempt_context(std::uint64_t thread, std::uint32_t attempt) {
  const Context& context = situation_.story().opening;
  situation_.draw_starts(thread, attempt);

  // Cast
  Frame frame = Frame::of_event(0, 0, Phase::context, attempt);
  const int subject = cast_context(context.subject, no_actor, Story::subject_site, frame);
  if (subject == no_actor) return situation_.latest();
  frame.subject = static_cast<float>(subject);
  const int excluded = situation_.world().cast_size() > 1 ? subject : no_actor;
  const int object = cast_context(context.object, excluded, Story::object_site, frame);
  if (object == no_actor) return situation_.latest();
  latest_ = {start_verb, subject, object};
  frame = Frame::of_event(subject, object, Phase::context, attempt);

  // Set the scene
  situation_.run(context.set, frame);
  history_.clear();
  for (const Event& past : context.history) {
    history_.push_back(
        {past.verb, static_cast<int>(frame.actor(past.subject)), static_cast<int>(frame.actor(past.object))});
    situation_.record(history_.back());
  }
  situation_.run(context.given, frame);
  if (context.require && !situation_.holds(*context.require, frame)) return situation_.latest();
  return std::nullopt;
}

void Player::meet_context(std::uint64_t thread, std::uint32_t first_attempt) {
  step_ = 0;
  for (std::uint32_t attempt = first_attempt; attempt < max_attempts; ++attempt) {
    if (!attempt_context(thread, attempt)) return;
  }
  refuse_context(situation_.story());
}

std::string Player::unmet_conditions(const Story& story) {
  Player player(story, 0);
  player.situation_.explains = true;
  std::map<std::uint32_t, Refusal> by_source;
  for (std::uint32_t attempt = 0; attempt < 32; ++attempt) {
    if (auto refusal = player.attempt_context(0, attempt)) by_source.emplace(refusal->source, *refusal);
  }
  std::string message;
  for (const auto& [id, refusal] : by_source) {
    const Source& source = story.world.sources[id];
    const bool is_filter = !story.opening.require || story.opening.require->source != id;
    message +=
        fmt::format("{}  {}: {} \"{}\" {}", message.empty() ? "" : "\n", source.location.text(),
                    printable(source.what), printable(source.text), is_filter ? "fits nobody" : "is false");
    if (story.opening.object && story.opening.object->source == id)
      message += " (the subject cannot be the object)";
    if (!refusal.readings.empty())
      message += fmt::format(", as when {}", threads::readings_text(refusal.readings));
  }
  return message;
}

void Player::refuse_context(const Story& story) {
  throw UnmetContext(fmt::format("{} was not met in {} draws", story.opening_name(), max_attempts),
                     unmet_conditions(story), story.opening.location);
}

void Player::ask_director(Turn& turn) {
  situation_.run(situation_.world().director.effects, frame(Phase::director));
  turn.director = pick_scene(situation_, frame(Phase::director));
  if (const auto chosen = turn.director->chosen) {
    turn.next = {turn.director->offers[*chosen].choice, latest_.subject, latest_.object};
  }
}

Turn Player::open() {
  Turn turn = {.event = latest_, .changes = std::exchange(situation_.changes, {})};
  if (const std::optional<int> verb = situation_.story().opening.verb) {
    turn.next = {*verb, latest_.subject, latest_.object};
  } else {
    ask_director(turn);
  }
  return turn;
}

void Player::happen(const Event& event) {
  ++step_;
  latest_ = event;
  situation_.record(event);
  if (situation_.story().theoretical) return;
  situation_.run(situation_.world().verbs[event.verb].effects, frame(Phase::event));
}

Turn Player::play(const Event& event) {
  situation_.involved_chance = false;
  happen(event);
  Turn turn = {.event = event, .changes = std::exchange(situation_.changes, {})};
  const Verb& verb = situation_.world().verbs[event.verb];
  const Frame view = frame(Phase::event);
  if (verb.text && situation_.explains) turn.text = situation_.filled(*verb.text, view);
  if (verb.is_ending) return turn;

  bool has_reaction = false;
  for (auto role = verb.roles.begin(); role != verb.roles.end() && !has_reaction; ++role) {
    Trial& trial = turn.roles.emplace_back(cast_role(situation_, *role, view));
    choose_option(situation_, *role, view, trial);
    has_reaction = trial.chosen.has_value();
  }
  if (may_overrule) situation_.mark();
  if (has_reaction) {
    follow_reaction(turn);
  } else if (verb.asks_director) {
    ask_director(turn);
  }
  turn.fingerprint = situation_.fingerprint;
  turn.involved_chance = situation_.involved_chance;
  return turn;
}

void Player::follow_reaction(Turn& turn) {
  const Role& role = situation_.world().verbs[turn.event.verb].roles[turn.roles.size() - 1];
  turn.director.reset();
  turn.next = act_on_choice(situation_, role, frame(Phase::event), turn.roles.back());
  if (!turn.next) ask_director(turn);
}

void Player::overrule(Turn& turn, std::size_t offer) {
  const bool has_reaction = !turn.roles.empty() && turn.roles.back().chosen;
  Trial* const trial = has_reaction ? &turn.roles.back() : turn.director ? &*turn.director : nullptr;
  if (trial == nullptr || offer >= trial->offers.size() || !trial->offers[offer].open)
    throw Error("offer {} is not open", offer);
  trial->chosen = offer;
  if (has_reaction) {
    situation_.rewind();
    follow_reaction(turn);
  } else {
    turn.next->verb = trial->offers[offer].choice;
  }
}

std::optional<Outcome> outcome_after(const Story& story, const Turn& turn, std::size_t events) {
  const int verb = turn.event.verb;
  if (verb != start_verb && story.world.verbs[verb].is_ending) return Outcome{Outcome::Kind::ending, verb};
  if (!turn.next) return Outcome{Outcome::Kind::threadkiller, verb};
  if (events == story.max_events) return Outcome{Outcome::Kind::loopybooby};
  return std::nullopt;
}

}  // namespace oddsmith::story::scalar
