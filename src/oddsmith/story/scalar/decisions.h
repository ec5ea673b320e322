// Who acts, and what they do.
#pragma once

#include "oddsmith/story/scalar/situation.h"

namespace oddsmith::story::scalar {

// One of `actors`, uniformly; no_actor if there is none.
int any_of(Situation& situation, const std::vector<int>& actors, std::uint32_t site, const Frame& frame);

// Sets the trial's reactor, if anybody meets `who`.
Trial cast_role(Situation& situation, const Role& role, const Frame& frame);

// Sets the trial's offers to its reactor's options, and picks one if any is open.
void choose_option(Situation& situation, const Role& role, const Frame& frame, Trial& trial);

// Runs the chosen option's effects, and returns the event that it leads to, if it has a verb.
std::optional<Event> act_on_choice(Situation& situation, const Role& role, const Frame& frame, Trial& trial);

// The same without a trial, and with nothing explained.
std::optional<Event> take_option(Situation& situation, const Option& option, int reactor, int target,
                                 const Frame& frame);

// Its last part. `view` is the frame of the choice.
std::optional<Event> event_after(Situation& situation, const Option& option, const Frame& view);

// The director's turn, once its effects have run. The trial has their changes.
Trial pick_scene(Situation& situation, const Frame& frame);
// Before priorities count.
Offer scene_offer(Situation& situation, int verb, const Frame& frame);

}  // namespace oddsmith::story::scalar
