// A threadtest's tally, counted in the simplest way from the plain player.
#pragma once

#include "oddsmith/ink/plain/thread.h"

namespace oddsmith::ink {

inline void add_plain_thread(threads::ThreadTally& tally, const Story& story, plain::Thread& thread,
                             std::uint64_t number) {
  using Kind = threads::Outcome::Kind;
  const threads::Outline& outline = story.outline();
  std::vector<std::uint16_t> places;
  const auto add_event = [&](int place) {
    tally.add_transitions(places.empty() ? threads::start_verb : places.back(), place, places.size(), 1);
    ++tally.events[place];
    places.push_back(static_cast<std::uint16_t>(place));
  };
  for (thread.begin(number); thread.turn().next; thread.step()) {
    for (const plain::Player::Offer& offer : thread.player().offers()) {
      if (thread.player().is_shown(offer)) ++tally.offered[story.numbering().options[offer.choice]];
    }
    if (places.size() == story.setup().max_choices) break;
    const threads::Event& event = *thread.turn().next;
    ++tally.chosen[outline.places[event.verb].roles[0].options[event.option].id];
    add_event(event.verb);
  }
  tally.add_lengths(places.size(), 1);

  const plain::Player::Seen& seen = thread.player().seen();
  if (thread.turn().next) {
    tally.add_loops(std::span(places).last(std::min(places.size(), threads::ThreadTally::loop_window)),
                    {1, number});
  } else {
    const auto [kind, place, spot] = thread.player().stop();
    if (places.empty() || places.back() != place) add_event(place);
    if (kind != Kind::ending)
      (kind == Kind::loopybooby ? tally.script.stalls : tally.script.deaths)[{place, spot}].add(number);
    const auto outcome = std::ranges::find(outline.outcomes, thread.outcome()) - outline.outcomes.begin();
    (kind == Kind::loopybooby ? tally.loops : tally.stopped.at(outcome)).add(number);
    if (kind != Kind::loopybooby && !seen.guesses.empty()) ++tally.script.stopped_after_guess[outcome];
  }
  for (std::size_t place = 0; place < outline.places.size(); ++place) {
    if (outline.places[place].is_helper) continue;
    tally.script.entered[place] += seen.places[place] ? 1 : 0;
    tally.script.entered_before_guess[place] +=
        !seen.guesses.empty() && seen.places_before_guess[place] ? 1 : 0;
  }
  for (std::size_t spot = 0; spot < seen.spots.size(); ++spot)
    tally.script.reached[spot] += seen.spots[spot] ? 1 : 0;
  for (const int variable : seen.guesses) ++tally.script.guesses[story.numbering().externals[variable]];
  tally.script.guessed += seen.guesses.empty() ? 0 : 1;
  for (std::size_t i = 0; const threads::Reading& measure : thread.measures())
    tally.measures[i++].add(measure.value);
}

inline threads::ThreadTally plain_tally(const Story& story, std::uint64_t seed, parallel::Range threads) {
  threads::ThreadTally tally = story.empty_tally();
  plain::Thread thread(story, seed);
  for (std::uint64_t number = threads.begin; number < threads.end; ++number)
    add_plain_thread(tally, story, thread, number);
  return tally;
}

}  // namespace oddsmith::ink
