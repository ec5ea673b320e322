// Recorded throws, in order or as counts.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "oddsmith/dice/dice.h"

namespace oddsmith::dice {

inline constexpr std::size_t max_groups = 10'000;

// Two bytes a throw, one more for each die and two for a group.
struct Throws {
  std::vector<std::uint16_t> totals;
  std::vector<std::uint8_t> faces;    // Dice::count for each throw, if they were written down
  std::vector<std::uint16_t> groups;  // who threw each, if there are groups

  std::size_t size() const { return totals.size(); }
};

// All that can be known of some throws without their order.
struct Tally {
  std::uint64_t throws = 0;
  std::vector<std::uint64_t> totals;
  // The rest needs each die's face.
  std::vector<std::uint64_t> die_faces;  // [die * sides + face]
  std::vector<std::uint64_t> pairs;      // of two dice, at pair_index
  std::uint64_t doubles = 0;             // throws in which some face shows more than once
  std::uint64_t falling = 0;             // throws of unequal faces written highest first
  std::uint64_t rising = 0;              // ... and lowest first
  std::uint64_t all_alike = 0;

  Tally() = default;
  Tally(const Dice& dice, bool has_faces);

  void add_total(std::size_t total, std::uint64_t times = 1) {
    throws += times;
    totals[total] += times;
  }
  void add_faces(std::span<const std::uint8_t> faces, std::size_t sides, std::uint64_t times = 1);
  void add(const Dice& dice, const Throws& log, std::size_t begin, std::size_t end);

  bool operator==(const Tally&) const = default;
  Tally& operator+=(const Tally& other);
  Tally& operator-=(const Tally& other);

  bool has_faces() const { return !die_faces.empty(); }
  // Of all the dice together; empty if only sums are known.
  std::vector<std::uint64_t> face_counts(const Dice& dice) const;
};

// Pairs are unordered, because many people write the higher die first.
constexpr std::size_t pair_index(std::size_t low, std::size_t high) { return high * (high + 1) / 2 + low; }
std::vector<double> pair_chances(std::span<const double> first_die, std::span<const double> second_die);
double doubles_chance(const Dice& dice);

struct Log {
  Dice dice;
  bool has_faces = false;           // each of several dice was written down, not only their sum
  Throws throws;                    // empty for a table of counts
  std::vector<Tally> tables;        // a table of counts: one for each group, or just one
  std::vector<std::string> groups;  // players or dice to compare; none, or at least two
};

// Makes the groups as Log needs them, and returns the names of those that had no throws.
std::vector<std::string> drop_empty_groups(Log& log);

// Published tables often end with "10 or more", and may leave the words out where higher totals are very
// rare. If this is such a table, gives its `last` total the chances of those above it and returns true.
bool pool_open_end(Log& log, std::size_t last, bool is_said_to_be_open);

// Throws that were sorted afterwards have lost their order, and its tests would accuse them. If every group's
// are in order of size, turns the log into tables of counts and returns true.
bool tally_if_sorted(Log& log);

}  // namespace oddsmith::dice
