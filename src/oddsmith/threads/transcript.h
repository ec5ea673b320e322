// One thread, step by step.
#pragma once

#include "oddsmith/threads/outline.h"

namespace oddsmith::threads {

inline constexpr int no_actor = -1;

struct Event {
  int verb = 0;
  int subject = 0;  // both 0 in a story without actors
  int object = 0;
  int option = 0;  // in a script: which choice of the place's one role

  bool operator==(const Event&) const = default;
};

// "affection[joe, fred]" and its value.
struct Reading {
  std::string term;
  double value = 0;
  std::string text = {};  // as it was typed or shown, which is all there is of a value that is no number
};

// A formula that closed a door, and what it read.
struct Refusal {
  std::uint32_t source = 0;
  double value = 0;
  std::vector<Reading> readings = {};
};

struct Change {
  std::string term;
  double before = 0;
  double after = 0;
  std::string before_name = {}, after_name = {};  // of a variable that holds an actor or a name
};

// An option for one actor and perhaps one target, or a scene.
struct Offer {
  int choice = 0;  // the option's place in its role, or the scene's verb
  int actor = no_actor;
  int target = no_actor;
  bool open = false;
  double value = 0;
  float weight = 0;                     // its odds against the others
  std::optional<Refusal> refusal = {};  // a closed scene without one is outranked, or has happened already
  bool is_outranked = false;            // by an open scene of higher priority
};

// One role's, or the director's, turn to act.
struct Trial {
  int reactor = no_actor;
  std::vector<std::pair<int, Refusal>> unfit = {};  // actors who failed `who`
  std::vector<Offer> passed_over = {};              // the options of fit actors who were not the keenest
  std::vector<Offer> offers = {};
  std::optional<std::size_t> chosen = {};
  std::vector<Change> changes = {};  // by the chosen option's effects, or by the director's
  std::string text = {};             // of the chosen option
};

// A choice that a script came to.
struct Choice {
  enum class State { open, used_up, closed };

  Location location;
  std::string text;
  State state = State::open;
  std::vector<Reading> readings = {};  // of its condition, if that closed it
  bool is_chosen = false;
};

struct Turn {
  Event event = {};  // before the first event, its verb is start_verb
  std::vector<Change> changes = {};
  std::vector<Trial> roles = {};  // those that were tried
  std::optional<Trial> director = {};
  std::optional<Event> next = {};
  std::uint64_t fingerprint = 0;  // of the event and of every value that a formula read
  bool involved_chance = false;
  std::string text = {};  // what a reader sees, in a story that has words
  std::vector<std::string> tags = {};
  std::vector<Choice> choices = {};
  std::optional<Source> error = {};  // why there is no next event, if the story has its own words for that
};

struct Transcript {
  std::uint64_t thread = 0;
  std::vector<Reading> start = {};
  std::vector<Event> history = {};
  Turn opening = {};
  std::vector<Turn> turns = {};
  Outcome outcome = {};
  std::vector<Reading> measures = {};
};

}  // namespace oddsmith::threads
