#include "oddsmith/stats/birthday_spacings.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "oddsmith/stats/tails.h"

namespace oddsmith::stats {

std::uint64_t repeated_spacings(std::span<std::uint64_t> birthdays, std::uint64_t days) {
  if (birthdays.empty()) return 0;
  std::ranges::sort(birthdays);
  const std::uint64_t round_the_year = days - birthdays.back() + birthdays.front();
  std::adjacent_difference(birthdays.begin(), birthdays.end(), birthdays.begin());
  birthdays.front() = round_the_year;
  std::ranges::sort(birthdays);
  return std::ranges::unique(birthdays).size();
}

double asymptotic_spacings_mean(double birthdays, double days) {
  return birthdays * birthdays * birthdays / (4 * days);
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

std::vector<double> poisson_chances(double mean, std::size_t cells) {
  std::vector<double> chances(cells);
  for (std::size_t k = 0; k < cells; ++k) {
    const auto count = static_cast<double>(k);
    chances[k] = k + 1 < cells ? std::exp(count * std::log(mean) - mean - log_factorial(count))
                               : poisson_at_least(k, mean);
  }
  return chances;
}

}  // namespace oddsmith::stats
