#include "oddsmith/stats/birthday_spacings.h"

#include <algorithm>
#include <bit>
#include <functional>
#include <iterator>
#include <numeric>
#include <utility>
#include <vector>

namespace oddsmith::stats {
namespace {

// Evenly spread days are nearly in order once dealt out by their highest bits, and insertion does the rest.
void sort_birthdays(std::span<std::uint64_t> days) {
  constexpr std::size_t fullest_for_insertion = 16;
  const auto day_bits = static_cast<int>(
      std::bit_width(std::reduce(days.begin(), days.end(), std::uint64_t{0}, std::bit_or())));
  const int pile_bits = std::min(day_bits, static_cast<int>(std::bit_width(days.size())) + 1);
  const int shift = day_bits - pile_bits;
  std::vector<std::size_t> piles(std::size_t{1} << pile_bits);
  for (const std::uint64_t day : days) ++piles[day >> shift];
  std::size_t start = 0;
  std::size_t fullest = 0;
  for (std::size_t& pile : piles) {
    fullest = std::max(fullest, pile);
    start += std::exchange(pile, start);
  }
  if (fullest > fullest_for_insertion) {
    std::ranges::sort(days);
    return;
  }
  std::vector<std::uint64_t> dealt(days.size());
  for (const std::uint64_t day : days) dealt[piles[day >> shift]++] = day;
  for (std::size_t i = 0; i < dealt.size(); ++i) {
    std::size_t place = i;
    for (; place > 0 && days[place - 1] > dealt[i]; --place) days[place] = days[place - 1];
    days[place] = dealt[i];
  }
}

// How many gaps equal an earlier one. They are few, so only those that share a hash are sorted.
std::uint64_t count_repeated_gaps(std::span<const std::uint64_t> gaps) {
  const int hash_bits = static_cast<int>(std::bit_width(gaps.size())) + 5;
  const auto hash = [hash_bits](std::uint64_t gap) { return gap * 0x9E3779B97F4A7C15 >> (64 - hash_bits); };
  std::vector<std::uint8_t> met(std::size_t{1} << hash_bits);  // 0, 1, or 2 for more often
  for (const std::uint64_t gap : gaps) met[hash(gap)] = met[hash(gap)] == 0 ? 1 : 2;
  std::vector<std::uint64_t> suspects;
  suspects.reserve(gaps.size());
  std::ranges::copy_if(gaps, std::back_inserter(suspects),
                       [&](std::uint64_t gap) { return met[hash(gap)] == 2; });
  std::ranges::sort(suspects);
  return std::ranges::unique(suspects).size();
}

}  // namespace

std::uint64_t repeated_spacings(std::span<std::uint64_t> birthdays, std::uint64_t days) {
  if (birthdays.empty()) return 0;
  sort_birthdays(birthdays);
  const std::uint64_t round_the_year = days - birthdays.back() + birthdays.front();
  std::adjacent_difference(birthdays.begin(), birthdays.end(), birthdays.begin());
  birthdays.front() = round_the_year;
  return count_repeated_gaps(birthdays);
}

// By inclusion and exclusion: equal pairs, less equal triples, plus equal fours. On a circle, k given gaps
// are equal with chance (b - 1)(b - 2)...(b - k + 1) / (k d^(k - 1)).
double spacings_mean(double birthdays, double days) {
  double mean = 0;
  double ways = birthdays;
  double density = 1;
  for (int k = 2; k <= 4; ++k) {
    const double others = birthdays - k + 1;
    ways *= others / k;
    density *= others / days;
    mean += (k % 2 == 0 ? 1 : -1) * ways * density / k;
  }
  return mean;
}

}  // namespace oddsmith::stats
