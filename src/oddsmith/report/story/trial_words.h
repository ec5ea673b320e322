// One role's, or the director's, turn to act, in words. `role` is null for the director.
#pragma once

#include "oddsmith/threads/transcript.h"

namespace oddsmith::report {

template <class Visitor>
void for_each_trial(const threads::Outline& outline, const threads::Turn& turn, Visitor visitor) {
  for (std::size_t i = 0; i < turn.roles.size(); ++i)
    visitor(&outline.places[turn.event.verb].roles[i], turn.roles[i]);
  if (turn.director && !turn.director->offers.empty()) visitor(nullptr, *turn.director);
}

// 0 unless the choice was left to chance.
double total_weight(const threads::Trial& trial);

// "mary, the courted, chooses", or "nobody can be the friend"
std::string trial_heading(const threads::Outline& outline, const threads::Role* role,
                          const threads::Trial& trial);

// An offer, or an actor who was unfit for the role.
struct TrialRow {
  std::string label;
  std::string note;  // its inclination and its chance, or why it was closed
  Location location;
  bool is_open = false, is_chosen = false;
};
std::vector<TrialRow> trial_rows(const threads::Outline& outline, const threads::Role* role,
                                 const threads::Trial& trial);

// "anger[joe]: 0.1 → 0.3"
std::string change_text(const threads::Change& change);

}  // namespace oddsmith::report
