#include "oddsmith/io/dice_log/die.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "oddsmith/base/error.h"
#include "oddsmith/stats/tails.h"

namespace oddsmith::io {
namespace {

constexpr std::array<std::int64_t, 8> usual_sides = {2, 4, 6, 8, 10, 12, 20, 100};

// The chance that so many rolls of a fair die all miss some of its faces.
double chance_to_miss(std::int64_t faces, std::int64_t sides, std::size_t rolls) {
  return std::pow(1 - static_cast<double>(faces) / static_cast<double>(sides), static_cast<double>(rolls));
}

// A few slips of the hand must not turn a d6 into a d8 or a d100 and then be blamed on the die.
void refuse_strays(const std::vector<LogValue>& rolls, std::int64_t lowest, std::int64_t larger_sides) {
  for (const std::int64_t sides : usual_sides) {
    const auto is_stray = [&](const LogValue& roll) {
      return roll.value < lowest || roll.value >= lowest + sides;
    };
    const auto strays = static_cast<std::size_t>(std::ranges::count_if(rolls, is_stray));
    if (strays == 0) return;
    if (strays > 1 + rolls.size() / 50 || rolls.size() < 8) continue;
    const double chance = std::max(0.0, 1 - static_cast<double>(sides) / static_cast<double>(larger_sides));
    if (chance > 0 && stats::binomial_at_most(strays, rolls.size(), chance) > 0.01) continue;
    const LogValue& stray = *std::ranges::find_if(rolls, is_stray);
    throw Error({.line = stray.line},
                "{} is not a face of the d{} that the other rolls come from; "
                "correct it, or name the dice with --dice",
                stray.value, sides);
  }
}

std::string likely_flags(std::int64_t least, std::int64_t most) {
  if (least < 0) return "--dice 4dF";
  if (least == 0 && most == 1) return "--zero-based for a coin";
  if (least == 0) return "--zero-based if the faces start at 0, or --dice '12d6>=5' for successes";
  if (least >= 2 && most > 6 && most <= 18) return most <= 12 ? "--dice 2d6" : "--dice 3d6";
  if (most <= 20) return fmt::format("--dice d{}", most > 16 ? 20 : most);
  return "--dice d20 once any modifiers are taken off, or --counts if they are counts";
}

}  // namespace

dice::Dice infer_die(const std::vector<std::vector<LogValue>>& columns, std::int64_t lowest_face,
                     bool is_table) {
  std::vector<LogValue> rolls;
  for (const auto& column : columns) rolls.insert(rolls.end(), column.begin(), column.end());
  if (rolls.empty()) throw Error("the first rows hold no rolls to tell the dice from; name them with --dice");
  std::ranges::stable_sort(rolls, {}, &LogValue::line);
  const auto [least, most] = std::ranges::minmax(rolls, {}, &LogValue::value);
  if (least.value == -1 && most.value == 1) return dice::plain_dice(1, 3, -1);

  const std::int64_t lowest_seen = std::clamp<std::int64_t>(least.value, -1000, 1000) - lowest_face + 1;
  const std::int64_t highest_seen = std::clamp<std::int64_t>(most.value, -1000, 1000) - lowest_face + 1;
  const auto* const size = std::ranges::lower_bound(usual_sides, std::min(highest_seen, usual_sides.back()));
  const std::int64_t sides = *size;
  const bool may_be_sums = lowest_seen > 1 && highest_seen > 6 && highest_seen <= 18 && columns.size() == 1;
  const bool is_zero_based = lowest_seen == 0 && highest_seen == sides - 1;
  if (!is_table && !may_be_sums && !is_zero_based) refuse_strays(rolls, lowest_face, sides);

  const std::size_t evidence = is_table ? 1'000'000 : rolls.size();
  const bool is_lone_top =
      highest_seen < sides && size != usual_sides.begin() && highest_seen == size[-1] + 1 && sides > 6;
  if (lowest_seen < 1 || highest_seen > sides || may_be_sums || is_lone_top ||
      chance_to_miss(sides - highest_seen, sides, evidence) < 0.05 ||
      chance_to_miss(lowest_seen - 1, sides, evidence) < 0.001) {
    throw Error(
        "the rolls run from {} (line {}) to {} (line {}), which does not tell the "
        "dice; say which, such as {}{}",
        least.value, least.line, most.value, most.line, likely_flags(least.value, most.value),
        columns.size() > 1 ? ", or pick the columns of rolls with --column" : "");
  }
  for (const auto& column : columns) {
    if (column.empty() || size == usual_sides.begin()) continue;
    const std::int64_t top = std::ranges::max(column, {}, &LogValue::value).value;
    if (top - lowest_face < size[-1] && chance_to_miss(sides - size[-1], sides, column.size()) < 1e-4) {
      throw Error(
          "one column goes up to {} and another only to {}; pick those of one kind "
          "of die with --column, or name the dice with --dice",
          most.value, top);
    }
  }
  return dice::plain_dice(1, static_cast<std::size_t>(sides), lowest_face);
}

}  // namespace oddsmith::io
