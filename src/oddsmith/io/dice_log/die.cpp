// Which dice a reading's values come from, and whether they come from dice at all.
#include <fmt/ranges.h>

#include <array>
#include <cmath>
#include <numeric>
#include <set>

#include "oddsmith/base/error.h"
#include "oddsmith/io/dice_log/readings.h"
#include "oddsmith/stats/chi_square.h"

namespace oddsmith::io::logs {
namespace {

constexpr std::array<std::int64_t, 8> usual_sides = {2, 4, 6, 8, 10, 12, 20, 100};
// A log that dice would give less often than this is taken for something else.
constexpr double too_seldom = 1e-5;

std::int64_t smallest_die_with(std::int64_t faces) {
  return *std::ranges::lower_bound(usual_sides, std::min(faces, usual_sides.back()));
}

std::string likely_flags(std::int64_t least, std::int64_t most) {
  if (least < 0) return "--dice 4dF";
  if (least == 0 && most == 1)
    return "--zero-based for a fair coin (--rates or `oddsmith chance` tests any other rate)";
  if (least == 0) return "--zero-based if the faces start at 0, or --dice '12d6>=5' for successes";
  if (least >= 2 && most > 6 && most <= 18) return most <= 12 ? "--dice 2d6" : "--dice 3d6";
  if (most <= 20) return fmt::format("--dice d{}", most > 16 ? 20 : most);
  return "--dice d20 once any modifiers are taken off, or --counts if they are counts";
}

// The smallest usual die that could well have shown just these values. It may leave out a few that the next
// die would have shown far more often, so that the reader reports them as slips and no die is blamed.
dice::Dice infer_die(const Reading& reading, const Values& rolls, std::int64_t lowest) {
  if (rolls.empty()) throw Error("the first rows hold no rolls to tell the dice from; name them with --dice");
  const auto [least, most] = std::ranges::minmax(rolls);
  const auto notation = reading.rolls[0].notation;
  if (notation == Notation::coins) return dice::plain_dice(1, 2);
  if (notation == Notation::fate || (least == -1 && most == 1)) return dice::plain_dice(1, 3, -1);
  const double evidence = reading.counts.empty() ? static_cast<double>(rolls.size()) : 1e6;
  for (const std::int64_t sides : usual_sides) {
    if (reading.unit == Unit::value && least > lowest && most > 6 && most <= 18) break;  // Totals, perhaps.
    const std::int64_t top = lowest + sides - 1;

    const std::size_t strays = count_if(rolls, [=](auto roll) { return roll < lowest || roll > top; });
    const double beyond = most > top ? 1 - static_cast<double>(sides) / smallest_die_with(most) : 0.5;
    const bool are_slips = strays <= 1 + rolls.size() / 50 && reading.counts.empty() &&
                           !(least == 0 && most == top - 1) &&
                           stats::binomial_at_most(strays, rolls.size(), std::max(beyond, 0.0)) < 0.01;
    if (strays > 0 && !are_slips) continue;
    const bool is_lone_top = sides > 6 && most < top && smallest_die_with(most - lowest) < sides;
    const auto chance_within = [&](double faces) { return std::pow(faces / sides, evidence); };
    const bool fills_it = chance_within(most - lowest + 1) >= 0.05 && chance_within(top - least + 1) >= 0.001;
    if (strays > 0 || (fills_it && !is_lone_top)) return dice::plain_dice(1, sides, lowest);
    break;
  }
  throw Error("the rolls in {} run from {} to {}, which does not tell the dice; say which, such as {}{}",
              labels_of(reading.rolls), least, most, likely_flags(least, most),
              reading.rolls.size() > 1 ? ", or pick the columns of rolls with --column" : "");
}

// Throws of one, two or more like dice are all rolls of that die.
dice::Dice announced_dice(const Sample& sample) {
  std::set<std::size_t> counts, sides;
  for (const KeptRow& row : sample.rows) {
    for (const auto& each : sample.announced_in(row)) counts.insert(each.count), sides.insert(each.sides);
  }
  const std::size_t count = counts.size() == 1 ? *counts.begin() : 1, most = *sides.rbegin();
  if (sides.size() == 1) return dice::parse_dice(fmt::format("{}d{}", count, most));
  throw Error("the log mixes the dice d{}; pick one kind, such as --dice d{}", fmt::join(sides, ", d"), most);
}

// A column for each place in the cells, where one column has as many values in each.
Columns places_in(const Columns& columns) {
  const double width = columns[0].width();
  if (columns.size() > 1 || width < 2 || width > 1000 || width != std::round(width)) return columns;
  Columns places;
  while (places.size() < width) places.push_back({0, fmt::format("die {}", places.size() + 1), Role::roll});
  for (std::size_t i = 0; const auto value : columns[0].values)
    places[i++ % places.size()].values.push_back(value);
  return places;
}

// Two dice without doubles are a finding, but more that never match were not thrown.
void refuse_shuffles(const Columns& places, const Values& rolls) {
  const double cards = static_cast<double>(std::set(rolls.begin(), rolls.end()).size());
  double chance = 1;
  for (std::size_t row = 0; places.size() > 2 && row < places[0].values.size(); ++row) {
    std::set<std::int64_t> drawn;
    for (const Column& place : places) {
      chance *= 1 - static_cast<double>(drawn.size()) / cards;
      if (row >= place.values.size() || !drawn.insert(place.values[row]).second) return;
    }
  }
  if (chance >= too_seldom) return;
  throw Error(
      "no row repeats a value, so the rows are shuffles; pass --shuffles, or test one place with --column {} "
      "--dice d{}",
      places[0].place + 1, cards);
}

// Where only the numbers suggest dice, they must look the part. Two values are as often yes and no, and
// kills, ratings and quantities are far more lopsided than a loaded die.
void refuse_quantities(const Reading& reading, const Values& rolls) {
  if (rolls.empty() || std::ranges::min(rolls) < 0 || std::ranges::max(rolls) > 20) return;
  const auto [least, most] = std::ranges::minmax(rolls);
  std::vector<std::uint64_t> counts(most - least + 1);
  for (const std::int64_t roll : rolls) ++counts[roll - least];
  double excess = 0;  // the share of the values that a fair die would not give
  for (const double count : counts) excess += std::max(0.0, count / rolls.size() - 1.0 / counts.size());
  if (most > 2 && (least > 1 || excess < 0.25 || stats::uniform_chi_square(counts).p() > too_seldom)) return;
  // The last column is counted among the rows that the first one marks, if it marks no others.
  const Values &tries = reading.rolls.front().values, &hits = reading.rolls.back().values;
  const bool is_among_tries = &tries != &hits && std::ranges::equal(tries, hits, std::greater_equal());
  const auto trials = is_among_tries ? std::ranges::count(tries, 1) : std::ssize(hits);
  const auto count = fmt::format(" --of {} --at-most {} --p RATE", trials, std::ranges::count(hits, 1));
  throw Error(
      "the numbers in {} are no dice; try --rates or `oddsmith chance{}`, or --dice d{}{} if they are",
      labels_of(reading.rolls, " and "), most == 1 ? count : "", least == 0 ? most + 1 : most,
      least == 0 ? " --zero-based" : "");
}

// A modifier, a target or a smaller die keeps to part of the range.
void refuse_unlike_columns(const Columns& columns, const Reading& reading) {
  const dice::Dice& all = reading.dice;
  const dice::Dice dice = reading.has_faces() ? dice::plain_dice(1, all.sides, all.lowest_face) : all;
  for (const Column& column : columns) {
    if (column.values.empty() || columns.size() == 1 || columns.size() >= 10) continue;
    const auto [least, most] = std::ranges::minmax(column.values);
    if (least < dice.lowest_total || most > dice.highest_total()) continue;
    const auto first = dice.chances.begin() + (least - dice.lowest_total);
    double share = std::reduce(first, first + (most - least) + 1);
    // A column that is called a die may be loaded to any degree.
    if (share > 0.61 || (column.role == Role::roll && is_numbered(column.name)))
      share = dice.count == 1 ? smallest_die_with(most - dice.lowest_face + 1) * dice.chances[0] : 1;
    if (std::pow(share, column.values.size()) * columns.size() >= too_seldom) continue;
    const Column& widest = *std::ranges::max_element(reading.rolls, {}, &Column::most);
    const std::string advice = reading.rolls.size() == 1 ? "give each roll a cell of its own"
                               : widest.most > most      ? fmt::format("pass --column '{}'", widest.label())
                                                         : "correct --dice";
    throw Error("{} runs only from {} to {}; {}, or if they are like dice name all with --dice and --column",
                column.label(), least, most, advice);
  }
}

}  // namespace

void find_dice(const Sample& sample, Reading& reading) {
  const Columns& columns = reading.rolls;
  Values rolls;
  for (const Column& column : columns) rolls.insert(rolls.end(), column.values.begin(), column.values.end());
  std::optional<dice::Dice> named = sample.dice;
  const std::string heading = columns.size() == 1 ? dice_called(columns[0].name) : "";
  // "d2" is the second die.
  if (!named && !heading.empty() && !is_among(heading, "d2 d3")) named = dice::parse_dice(heading);

  // One die of a percentile pair shows 00 to 90, or 10 to 100. A die of a hundred sides would show others.
  const auto tens = count_if(rolls, [](auto roll) { return roll >= 0 && roll <= 100 && roll % 10 == 0; });
  reading.is_in_tens = tens >= 6 && 20 * tens >= 19 * std::ssize(rolls) && std::ranges::max(rolls) >= 70 &&
                       reading.unit == Unit::value && (!named || is_among(named->name, "d10 d100"));

  // Symbols, tens and tables can be nothing else, and flags may leave no doubt either.
  const bool is_vouched_for =
      !reading.counts.empty() || columns.empty() || reading.is_in_tens ||
      columns[0].notation >= Notation::fate ||
      (named && (reading.unit != Unit::value || (!sample.chosen.empty() && columns[0].width() <= 1)));
  const Columns places = is_vouched_for ? Columns{} : places_in(columns);
  if (all_of(places, [](const Column& place) { return place.width() <= 1; })) refuse_shuffles(places, rolls);
  if (!named && any_of(places, &Column::has_other_name) && columns[0].is_numeric())
    refuse_quantities(reading, rolls);

  dice::Dice& dice = reading.dice;
  if (reading.is_in_tens) {
    dice = dice::plain_dice(1, 10, std::ranges::max(rolls) == 100 ? 1 : 0);
  } else if (named || reading.unit == Unit::announcement) {
    dice = named ? *named : announced_dice(sample);
  } else if (columns.empty()) {
    dice = dice::plain_dice(1, reading.counts.front().values.size());
  } else {
    dice = infer_die(reading, rolls, sample.is_zero_based ? 0 : 1);
    const auto count = reading.unit == Unit::row ? columns.size() : std::lround(columns[0].width());
    if (reading.unit != Unit::value) dice = dice::plain_dice(count, dice.sides, dice.lowest_face);
  }
  if (sample.is_zero_based && dice.count == 0)
    throw Error("--zero-based needs plain dice such as 2d6, not {}", dice.name);
  if (sample.is_zero_based && !reading.is_in_tens) dice = dice::plain_dice(dice.count, dice.sides, 0);
  refuse_unlike_columns(places, reading);
}

}  // namespace oddsmith::io::logs
