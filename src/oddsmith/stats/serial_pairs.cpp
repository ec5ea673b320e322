#include "oddsmith/stats/serial_pairs.h"

#include <algorithm>
#include <numeric>
#include <vector>

#include "oddsmith/base/error.h"

namespace oddsmith::stats {
namespace {

struct Margins {
  std::vector<std::uint64_t> rows;
  std::vector<std::uint64_t> columns;
};

Margins margins_of(std::span<const std::uint64_t> table, std::size_t columns) {
  if (columns == 0 || table.size() % columns != 0)
    throw Error("{} counts do not make rows of {}", table.size(), columns);
  Margins margins{std::vector<std::uint64_t>(table.size() / columns), std::vector<std::uint64_t>(columns)};
  for (std::size_t row = 0; row < margins.rows.size(); ++row) {
    for (std::size_t column = 0; column < columns; ++column) {
      margins.rows[row] += table[row * columns + column];
      margins.columns[column] += table[row * columns + column];
    }
  }
  return margins;
}

}  // namespace

SerialPairs serial_pairs(std::span<const std::uint64_t> pairs, std::size_t values) {
  if (pairs.size() != values * values)
    throw Error("{} counts are not the pairs of {} values", pairs.size(), values);
  const ChiSquare two = uniform_chi_square(pairs);
  const ChiSquare one = uniform_chi_square(margins_of(pairs, values).rows);
  return {two.statistic,
          one.statistic,
          {two.statistic - one.statistic, two.df - one.df},
          {two.statistic - 2 * one.statistic, two.df - 2 * one.df}};
}

ChiSquare independence(std::span<const std::uint64_t> table, std::size_t columns) {
  const Margins margins = margins_of(table, columns);
  const auto total = static_cast<double>(std::reduce(margins.rows.begin(), margins.rows.end()));
  if (total == 0) return {};
  double statistic = 0;
  for (std::size_t row = 0; row < margins.rows.size(); ++row) {
    const double share = static_cast<double>(margins.rows[row]) / total;
    for (std::size_t column = 0; column < columns; ++column) {
      const double expected = share * static_cast<double>(margins.columns[column]);
      const double excess = static_cast<double>(table[row * columns + column]) - expected;
      if (expected > 0) statistic += excess * excess / expected;
    }
  }
  const auto freedom = [](const std::vector<std::uint64_t>& margin) {
    return static_cast<double>(std::ranges::count_if(margin, [](std::uint64_t n) { return n > 0; }) - 1);
  };
  return {statistic, freedom(margins.rows) * freedom(margins.columns)};
}

}  // namespace oddsmith::stats
