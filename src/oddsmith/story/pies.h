// The pie charts of one role's quicktest: the plain one, and one for each term at each level.
#pragma once

#include "oddsmith/story/story.h"

namespace oddsmith::story {

struct RoleRef {
  int verb = 0;  // start_verb for the director
  int role = 0;

  const Role& in(const World& world) const {
    return verb == start_verb ? world.director.as_role.value() : world.verbs[verb].roles[role];
  }
  bool operator==(const RoleRef&) const = default;
};

struct Pin {
  Expr term;          // a variable with its indices, or a history call
  std::string level;  // min, mid, max, never, once, "3 times", "3 ago", or a value's name
  double value = 0;
  bool is_named = false;  // the level says all, and the value is only its place in a list
};

// The variables and history calls that decide among a role's options, in the order they first appear; then
// those that only an `among` reads.
std::vector<Expr> terms_of(const Role& role);
bool is_for_each_target(const Expr& term);

// In the order of a tally's pies. Stored tallies may have only the first of them, so new kinds go last.
std::vector<Pin> pins_of(const Story& story, RoleRef role);

// A pie has a slice for each option, or for each actor if the option has `among`; then `none` and `nobody`.
// Returns where each option's slices begin, and last where `none` is.
std::vector<std::size_t> first_slices(const World& world, const Role& role);

struct RoleTally {
  RoleRef role;
  std::uint64_t samples = 0;
  std::size_t slices = 0;             // in each pie
  std::vector<std::uint64_t> counts;  // the plain pie, then a pie for each pin
  std::vector<Sighting> faults;       // in the plain pie, by source up to the last that has any

  RoleTally(const World& world, RoleRef tested, std::size_t pins);

  std::size_t pies() const { return counts.size() / slices; }
  std::span<const std::uint64_t> pie(std::size_t i) const {
    return std::span(counts).subspan(i * slices, slices);
  }
  // A pie with each option's slices together; then `none` and `nobody`.
  std::vector<std::uint64_t> by_option(const World& world, std::size_t i) const;
  void add_faults(std::size_t source, const Sighting& sighting);
  // Keeps the pies that both have.
  void merge(const RoleTally& other);

  bool operator==(const RoleTally&) const = default;
};

}  // namespace oddsmith::story
