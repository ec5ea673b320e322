#include "oddsmith/dice/log.h"

#include <algorithm>
#include <bitset>
#include <functional>
#include <numeric>
#include <utility>

#include "oddsmith/dice/histogram.h"

namespace oddsmith::dice {
namespace {

template <class Operation>
Tally& combine_tallies(Tally& into, const Tally& other, Operation operation) {
  for (const auto counts : {&Tally::totals, &Tally::die_faces, &Tally::pairs}) {
    std::ranges::transform(into.*counts, other.*counts, (into.*counts).begin(), operation);
  }
  for (const auto count :
       {&Tally::throws, &Tally::doubles, &Tally::falling, &Tally::rising, &Tally::all_alike}) {
    into.*count = operation(into.*count, other.*count);
  }
  return into;
}

// add_faces for the common case, at a fraction of the cost.
void add_two_dice(Tally& tally, std::size_t sides, std::span<const std::uint8_t> faces) {
  const std::size_t throws = faces.size() / 2;
  std::uint64_t falling = 0;
  std::uint64_t alike = 0;
  const auto add = [&](std::size_t first, std::size_t second, std::uint64_t times) {
    tally.totals[first + second] += times;
    tally.die_faces[first] += times;
    tally.die_faces[sides + second] += times;
    const std::size_t high = std::max(first, second);
    tally.pairs[pair_index(first + second - high, high)] += times;
    falling += times * (first > second);
    alike += times * (first == second);
  };
  if (throws < 2 * sides * sides) {
    for (std::size_t i = 0; i < throws; ++i) add(faces[2 * i], faces[2 * i + 1], 1);
  } else {
    std::vector<std::uint64_t> ways(sides * sides);
    count_cells(ways.data(), throws, [=](std::size_t i) { return faces[2 * i] * sides + faces[2 * i + 1]; });
    for (std::size_t first = 0; first < sides; ++first) {
      for (std::size_t second = 0; second < sides; ++second) add(first, second, ways[first * sides + second]);
    }
  }
  tally.throws += throws;
  tally.doubles += alike;
  tally.all_alike += alike;
  tally.falling += falling;
  tally.rising += throws - alike - falling;
}

}  // namespace

Tally::Tally(const Dice& dice, bool has_faces)
    : totals(dice.totals()),
      die_faces(has_faces ? dice.count * dice.sides : 0),
      pairs(has_faces && dice.count == 2 ? pair_index(0, dice.sides) : 0) {}

void Tally::add_faces(std::span<const std::uint8_t> faces, std::size_t sides, std::uint64_t times) {
  std::bitset<max_column_sides> seen;
  bool repeats = false;
  bool rises = false;
  bool falls = false;
  std::size_t total = 0;
  std::size_t previous = faces.front();
  for (std::size_t die = 0; die < faces.size(); ++die) {
    const std::size_t face = faces[die];
    die_faces[die * sides + face] += times;
    repeats |= seen[face];
    seen[face] = true;
    rises |= face > previous;
    falls |= face < previous;
    previous = face;
    total += face;
  }
  add_total(total, times);
  doubles += times * repeats;
  falling += times * (falls && !rises);
  rising += times * (rises && !falls);
  all_alike += times * !(rises || falls);
  if (!pairs.empty()) pairs[pair_index(std::min(faces[0], faces[1]), std::max(faces[0], faces[1]))] += times;
}

void Tally::add(const Dice& dice, const Throws& log, std::size_t begin, std::size_t end) {
  if (!has_faces()) {
    count_cells(totals.data(), end - begin,
                [from = log.totals.data() + begin](std::size_t i) { return from[i]; });
    throws += end - begin;
    return;
  }
  const auto faces = std::span(log.faces).subspan(begin * dice.count, (end - begin) * dice.count);
  if (dice.count == 2) {
    add_two_dice(*this, dice.sides, faces);
    return;
  }
  for (std::size_t i = 0; i < faces.size(); i += dice.count)
    add_faces(faces.subspan(i, dice.count), dice.sides);
}

Tally& Tally::operator+=(const Tally& other) { return combine_tallies(*this, other, std::plus()); }
Tally& Tally::operator-=(const Tally& other) { return combine_tallies(*this, other, std::minus()); }

std::vector<std::uint64_t> Tally::face_counts(const Dice& dice) const {
  if (dice.count == 1) return totals;
  std::vector<std::uint64_t> counts(has_faces() ? dice.sides : 0);
  for (std::size_t first = 0; first < die_faces.size(); first += dice.sides) {
    for (std::size_t face = 0; face < dice.sides; ++face) counts[face] += die_faces[first + face];
  }
  return counts;
}

std::vector<double> pair_chances(std::span<const double> first_die, std::span<const double> second_die) {
  std::vector<double> chances(pair_index(0, first_die.size()));
  for (std::size_t first = 0; first < first_die.size(); ++first) {
    for (std::size_t second = 0; second < second_die.size(); ++second) {
      chances[pair_index(std::min(first, second), std::max(first, second))] +=
          first_die[first] * second_die[second];
    }
  }
  return chances;
}

double doubles_chance(const Dice& dice) {
  double all_differ = 1;
  for (std::size_t die = 1; die < dice.count; ++die) {
    all_differ *= std::max(0.0, 1 - static_cast<double>(die) / static_cast<double>(dice.sides));
  }
  return 1 - all_differ;
}

std::vector<std::string> drop_empty_groups(Log& log) {
  std::vector<bool> has_throws(log.groups.size());
  for (const std::uint16_t group : log.throws.groups) has_throws[group] = true;
  for (std::size_t i = 0; i < std::min(log.tables.size(), has_throws.size()); ++i)
    has_throws[i] = log.tables[i].throws > 0;
  std::vector<std::string> kept, dropped;
  std::vector<std::uint16_t> renumbered;
  for (std::size_t i = 0; i < log.groups.size(); ++i) {
    renumbered.push_back(static_cast<std::uint16_t>(kept.size()));
    (has_throws[i] ? kept : dropped).push_back(log.groups[i]);
  }
  for (std::uint16_t& group : log.throws.groups) group = renumbered[group];
  std::erase_if(log.tables, [](const Tally& table) { return table.throws == 0; });
  log.groups = kept.size() > 1 ? kept : std::vector<std::string>();
  if (log.groups.empty()) log.throws.groups = {};
  return dropped;
}

bool pool_open_end(Log& log, std::size_t last, bool is_said_to_be_open) {
  std::vector<double>& chances = log.dice.chances;
  if (log.has_faces || last == 0 || last + 1 == chances.size()) return false;
  double throws = 0;
  for (const Tally& table : log.tables) throws += static_cast<double>(table.throws);
  const double unlisted = std::accumulate(chances.begin() + last + 1, chances.end(), 0.0);
  if (!is_said_to_be_open && (unlisted > 1e-4 || unlisted * throws > 5)) return false;
  chances.resize(last + 1);
  chances.back() += unlisted;
  log.dice.count = log.dice.sides = 0;
  for (Tally& table : log.tables) table.totals.resize(last + 1);
  return true;
}

bool tally_if_sorted(Log& log) {
  constexpr std::size_t fewest_throws = 20;  // in a group, on average; fewer may be in order by chance
  const Throws& throws = log.throws;
  const std::size_t groups = std::max<std::size_t>(log.groups.size(), 1);
  const auto group_of = [&](std::size_t i) { return throws.groups.empty() ? 0 : throws.groups[i]; };
  const auto is_sorted_by = [&](const auto& key) {
    std::vector<int> last(groups, -1);
    bool rises = false, falls = false;
    for (std::size_t i = 0; i < throws.size() && !(rises && falls); ++i) {
      const int before = std::exchange(last[group_of(i)], key(i));
      rises |= before >= 0 && key(i) > before;
      falls |= key(i) < before;
    }
    return rises != falls;
  };
  const auto total = [&](std::size_t i) { return throws.totals[i]; };
  const auto first_die = [&](std::size_t i) { return throws.faces[i * log.dice.count]; };
  if (throws.size() < fewest_throws * groups) return false;
  if (!is_sorted_by(total) && !(log.has_faces && is_sorted_by(first_die))) return false;
  log.tables.assign(groups, Tally(log.dice, log.has_faces));
  for (std::size_t i = 0; i < throws.size(); ++i) log.tables[group_of(i)].add(log.dice, throws, i, i + 1);
  log.throws = {};
  return true;
}

}  // namespace oddsmith::dice
