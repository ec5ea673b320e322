// The shape of a story, whatever its kind: what tallies count, and what reports and claims call things.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "oddsmith/base/location.h"

namespace oddsmith::threads {

// A `verb` is the number of a place: of a verb in a world, or of a knot in ink. This one is before the first.
inline constexpr int start_verb = -1;

struct Outcome {
  enum class Kind { ending, threadkiller, loopybooby };

  Kind kind = Kind::ending;
  int verb = start_verb;  // the last one; none for the loopybooby

  bool operator==(const Outcome&) const = default;
};

// A formula, or any other text that can close a door or go wrong.
struct Source {
  Location location;
  std::string what;  // "the inclination of flirt/courted/slap"
  std::string text = {};
};

struct Option {
  std::string name;
  Location location = {};
  std::size_t id = 0;                // among all the story's options
  std::optional<int> leads_to = {};  // a verb, if that is known before play
};

// Somebody who chooses among options.
struct Role {
  std::string name;
  std::vector<Option> options = {};
  bool is_player = false;
};

struct Place {
  std::string name;
  Location location = {};
  bool leads_on = false;  // a thread may go on from here
  std::vector<Role> roles = {};
  bool may_only_wait = false;  // its ending is a DONE, which mostly waits for a choice, so none need end here
  bool is_helper = false;      // a function, or the top of a script: no part of the plot
};

struct Outline {
  std::string title;
  std::vector<Place> places;
  std::size_t option_count = 0;
  std::vector<Outcome> outcomes;  // every way to stop; one place may have both an ending and a threadkiller
  std::vector<Source> sources;
  std::vector<std::string> actors;  // a story need have none
  std::vector<std::string> variable_names;
  // What the values of some variables and measures are called. The first list is empty, for amounts.
  std::vector<std::vector<std::string>> name_lists = {{}};
  std::map<std::string, std::size_t, std::less<>> name_list_of = {};  // by variable, or by a measure's text
  // It is written as lines to read, as ink is. Its places are knots, and its events are the reader's choices.
  bool is_script = false;
  std::vector<std::string> externals = {};  // functions that the game provides

  // Of a measure, or of a variable with any indices.
  std::span<const std::string> value_names(std::string_view term) const;
  std::string_view place_word() const { return is_script ? "knot" : "verb"; }
  std::string_view event_word() const { return is_script ? "choice" : "event"; }
  int place_count() const { return static_cast<int>(places.size()); }
  // "flirt/courted/slap"
  std::string option_name(int verb, const Role& role, const Option& option) const {
    return places[verb].name + "/" + role.name + "/" + option.name;
  }
};

std::string_view kind_name(Outcome::Kind kind);
std::string verb_name(const Outline& outline, int verb);
std::string outcome_name(const Outline& outline, const Outcome& outcome);

}  // namespace oddsmith::threads
