// What watched threads showed: a role's shares and values beside its quicktest.
#pragma once

#include "oddsmith/report/json.h"
#include "oddsmith/story/watch.h"

namespace oddsmith::report {

// An option's name, or after the options "none" and "nobody".
std::string share_name(const story::Role& role, std::size_t place);

// The share that differs most between a test and play, and by how much it surely does.
struct Gap {
  std::size_t place = 0;
  double width = 0;
};
inline constexpr double least_notable_gap = 0.02;
Gap gap_in_play(const story::RoleInPlay& played, std::span<const std::uint64_t> theory);

// In all three, `place` is the role's in the watch, and `theory` its plain pie: options, none, nobody.
std::string in_play_sentence(const story::World& world, const story::Watch& watch, std::size_t place,
                             std::span<const std::uint64_t> theory);
std::string in_play_text(const story::World& world, const story::Watch& watch, std::size_t place,
                         std::span<const std::uint64_t> theory);
Json in_play_json(const story::World& world, const story::Watch& watch, std::size_t place,
                  std::span<const std::uint64_t> theory);

}  // namespace oddsmith::report
