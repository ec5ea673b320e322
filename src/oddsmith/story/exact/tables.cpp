#include "oddsmith/story/exact/tables.h"

#include <algorithm>

namespace oddsmith::story::exact {
namespace {

bool is_table(const World& world, const Role& role) {
  constexpr std::ptrdiff_t fewest_draws = 3;
  constexpr std::size_t most_options = 200;  // Each role takes the explorer's calls deeper.
  const bool has_one_reactor =
      sole_actor(role.who.tree) || (world.cast_size() == 1 && !formula::involves_chance(role.who.tree));
  const auto is_plain = [](const Option& option) { return !option.among && !option.inclination; };
  const auto draws = [](const Option& option) {
    return option.when && formula::involves_chance(option.when->tree);
  };
  return has_one_reactor && !role.is_player && role.choose == Choose::best && role.pick == Pick::random &&
         role.options.size() <= most_options && std::ranges::all_of(role.options, is_plain) &&
         std::ranges::count_if(role.options, draws) >= fewest_draws;
}

}  // namespace

std::vector<std::vector<bool>> split_tables(World& world) {
  std::vector<std::vector<bool>> all;
  for (Verb& verb : world.verbs) {
    std::vector<bool>& continues = all.emplace_back();
    for (Role& role : std::exchange(verb.roles, {})) {
      if (!is_table(world, role)) {
        verb.roles.push_back(std::move(role));
        continues.push_back(false);
        continue;
      }
      std::vector<Option> options = std::exchange(role.options, {});
      for (Option& option : options) {
        continues.push_back(&option != options.data());
        verb.roles.emplace_back(role).options.push_back(std::move(option));
      }
    }
  }
  return all;
}

}  // namespace oddsmith::story::exact
