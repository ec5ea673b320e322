#include "oddsmith/dice/dice.h"

#include <algorithm>
#include <charconv>

#include "oddsmith/base/error.h"
#include "oddsmith/dice/evidence.h"
#include "oddsmith/sampling/dice_totals.h"

namespace oddsmith::dice {
namespace {

void check_totals(std::string_view name, std::int64_t totals) {
  if (totals < 2 || totals > static_cast<std::int64_t>(max_totals))
    throw Error("the dice '{}' must have from 2 to 10,000 totals, not {}", name, totals);
}

Dice count_successes(const Dice& pool, std::string_view text, std::string_view target) {
  std::int64_t least = 0;
  target.remove_prefix(std::min(target.find_first_not_of(' '), target.size()));
  const auto [end, error] = std::from_chars(target.data(), target.data() + target.size(), least);
  if (error != std::errc{} || end != target.data() + target.size() || pool.count == 0 ||
      least <= pool.lowest_face || least > pool.highest_face()) {
    throw Error("'{}' must be like dice and a face that some of them reach, as in 12d6>=5", text);
  }
  const double hit = static_cast<double>(pool.highest_face() - least + 1) / static_cast<double>(pool.sides);
  return {.name = std::string(text), .chances = add_dice({1}, std::vector{1 - hit, hit}, pool.count)};
}

}  // namespace

std::vector<double> add_dice(std::vector<double> chances, std::span<const double> face_chances,
                             std::size_t count) {
  for (std::size_t die = 0; die < count; ++die) {
    std::vector<double> next(chances.size() + face_chances.size() - 1);
    for (std::size_t total = 0; total < chances.size(); ++total) {
      for (std::size_t face = 0; face < face_chances.size(); ++face)
        next[total + face] += chances[total] * face_chances[face];
    }
    chances = std::move(next);
  }
  return chances;
}

Dice plain_dice(std::size_t count, std::size_t sides, std::int64_t lowest_face) {
  const bool is_fate = sides == 3 && lowest_face == -1;
  std::string name =
      fmt::format("{}d{}", count == 1 ? "" : std::to_string(count), is_fate ? "F" : std::to_string(sides));
  if (!is_fate && lowest_face != 1) name += fmt::format(" numbered from {}", lowest_face);
  check_totals(name, static_cast<std::int64_t>(count * (sides - 1) + 1));
  return {name,
          count,
          sides,
          lowest_face,
          lowest_face * static_cast<std::int64_t>(count),
          add_dice({1}, equal_chances(sides), count)};
}

Dice parse_dice(std::string_view text) {
  if (const std::size_t sign = text.find(">="); sign != std::string_view::npos) {
    return count_successes(parse_dice(text.substr(0, sign)), text, text.substr(sign + 2));
  }
  const sampling::Dice rolled = value_or_throw(sampling::Dice::make(text));
  check_totals(text, rolled.most() - rolled.least() + 1);
  const auto& terms = rolled.expression().terms;
  const sampling::DiceTerm& term = terms.front();
  if (terms.size() > 1 || term.kept < term.count || term.factor != 1) {
    const sampling::DiceTotals totals = value_or_throw(sampling::dice_totals(rolled));
    return {.name = std::string(text),
            .lowest_total = totals.least,
            .chances = value_or_throw(sampling::probabilities(totals))};
  }
  // A constant moves the totals, and with them the faces of a single die.
  const bool is_fate = text.find_first_of("fF") != std::string_view::npos;
  Dice dice = plain_dice(static_cast<std::size_t>(term.count), static_cast<std::size_t>(term.sides),
                         is_fate ? -1 : 1);
  if (dice.lowest_total != rolled.least()) {
    dice.name = text;
    dice.lowest_total = rolled.least();
    if (dice.count == 1) dice.lowest_face = dice.lowest_total;
  }
  return dice;
}

}  // namespace oddsmith::dice
