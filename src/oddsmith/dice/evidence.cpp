#include "oddsmith/dice/evidence.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "oddsmith/stats/chi_square.h"
#include "oddsmith/stats/serial_pairs.h"

namespace oddsmith::dice {
namespace {

constexpr double customary_least_expected = 5;

double count_gain(double count, double expected) {
  return count > 0 ? count * std::log(count / expected) : 0;
}

template <class Weight>
Moments weighted_moments(std::span<const Weight> weights) {
  double total = 0;
  double sum = 0;
  double squares = 0;
  for (std::size_t i = 0; i < weights.size(); ++i) {
    const auto weight = static_cast<double>(weights[i]);
    const auto value = static_cast<double>(i);
    total += weight;
    sum += weight * value;
    squares += weight * value * value;
  }
  const double mean = sum / total;
  return {mean, std::max(0.0, squares / total - mean * mean)};
}

// Pearson's sum overstates a surplus in a thin cell, and the likelihood ratio overstates many thin cells.
// The lesser of the two is safe from both, and gives the score.
Finding pearson_finding(Test test, const stats::ChiSquare& pearson, const stats::ChiSquare& pooled,
                        double gain, bool is_rough) {
  const stats::ChiSquare guarded{std::min(pooled.statistic, 2 * gain), pooled.df};
  const double p = pearson.p();
  const bool is_same = guarded.statistic == pearson.statistic && guarded.df == pearson.df;
  return {.test = test,
          .statistic = pearson.statistic,
          .df = pearson.df,
          .p = p,
          .score = is_same ? p : guarded.p(),
          .is_rough = is_rough};
}

}  // namespace

std::vector<double> equal_chances(std::size_t values) {
  return std::vector<double>(values, 1 / static_cast<double>(values));
}

double total_of(Counts counts) { return static_cast<double>(std::reduce(counts.begin(), counts.end())); }

Moments moments(Chances chances) { return weighted_moments(chances); }
Moments moments(Counts counts) { return weighted_moments(counts); }

Estimate share_estimate(std::uint64_t count, std::uint64_t trials) {
  return {static_cast<double>(count) / static_cast<double>(trials), stats::share_interval(count, trials),
          trials, count};
}

Estimate mean_estimate(Counts counts) {
  const double total = total_of(counts);
  const auto [mean, variance] = moments(counts);
  const double reach = stats::normal_95 * std::sqrt(variance / std::max(1.0, total - 1));
  return {mean, {mean - reach, mean + reach}, static_cast<std::uint64_t>(total)};
}

double share_gain(double count, double trials, double chance) {
  return std::max(0.0,
                  count_gain(count, trials * chance) + count_gain(trials - count, trials * (1 - chance)));
}

std::size_t oddest_value(Counts counts, Chances chances) {
  const double total = total_of(counts);
  std::size_t oddest = 0;
  double most = -1;
  for (std::size_t i = 0; i < counts.size(); ++i) {
    const auto count = static_cast<double>(counts[i]);
    const double excess = count - total * chances[i];
    // The gain is at most Pearson's term, so most values need no logarithm.
    if (chances[i] == 0 || excess * excess < most * total * chances[i] * (1 - chances[i])) continue;
    if (const double gain = share_gain(count, total, chances[i]); gain > most) {
      most = gain;
      oddest = i;
    }
  }
  return oddest;
}

Finding fit_finding(Test test, Counts counts, Chances chances) {
  const double total = total_of(counts);
  const stats::ChiSquare pearson = stats::chi_square(counts, chances);
  const Classes classes(chances, 1 / total);
  const std::vector<std::uint64_t> pooled = classes.pooled(counts);
  double gain = 0;
  for (std::size_t i = 0; i < pooled.size(); ++i) {
    gain += count_gain(static_cast<double>(pooled[i]), total * classes.chances[i]);
  }
  // Pearson's approximation holds for much thinner cells where they are many and alike, as a d20's faces are.
  const bool are_many_and_alike =
      chances.size() >= 10 && std::ranges::min(chances) == std::ranges::max(chances);
  const double least_expected = are_many_and_alike ? 2 : customary_least_expected;
  const auto is_thin = [=](double chance) { return chance > 0 && total * chance < least_expected - 1e-9; };
  return pearson_finding(test, pearson, stats::chi_square(pooled, classes.chances), gain,
                         std::ranges::any_of(chances, is_thin));
}

Finding table_finding(Test test, Counts table, std::size_t columns) {
  const stats::ChiSquare pearson = stats::independence(table, columns);
  const double total = total_of(table);
  std::vector<double> column_totals(columns);
  for (std::size_t first = 0; first < table.size(); first += columns) {
    for (std::size_t i = 0; i < columns; ++i) column_totals[i] += static_cast<double>(table[first + i]);
  }
  double gain = 0;
  bool is_rough = false;
  for (std::size_t first = 0; first < table.size(); first += columns) {
    const double share = total_of(table.subspan(first, columns)) / total;
    for (std::size_t i = 0; i < columns; ++i) {
      const double expected = share * column_totals[i];
      gain += count_gain(static_cast<double>(table[first + i]), expected);
      is_rough |= expected > 0 && expected < customary_least_expected;
    }
  }
  return pearson_finding(test, pearson, pearson, gain, is_rough);
}

Finding count_finding(Test test, Subject subject, std::uint64_t count, std::uint64_t trials, double chance,
                      double tries) {
  const bool is_low = static_cast<double>(count) < static_cast<double>(trials) * chance;
  const double tail = (is_low ? stats::binomial_at_most : stats::binomial_at_least)(count, trials, chance);
  const double p = stats::best_of(std::min(1.0, 2 * tail), tries);
  return {.test = test,
          .statistic = static_cast<double>(count),
          .p = p,
          .score = p,
          .subject = subject,
          .observed = share_estimate(count, trials),
          .expected = chance,
          .tail = tail};
}

Finding deviate_finding(Test test, double z, double tries) {
  const double tail = stats::normal_at_least(std::abs(z));
  const double p = stats::best_of(2 * tail, tries);
  return {.test = test, .statistic = z, .p = p, .score = p, .tail = tail};
}

double share_deviate(std::uint64_t part_count, std::uint64_t part, std::uint64_t whole_count,
                     std::uint64_t whole, double to_beat) {
  const auto hits = static_cast<double>(part_count);
  const auto trials = static_cast<double>(part);
  const auto rest = static_cast<double>(whole - part);
  const double share = static_cast<double>(whole_count) / static_cast<double>(whole);
  if (std::min(trials, rest) * std::min(share, 1 - share) < customary_least_expected) return 0;
  const double z = mean_deviate(hits, trials, {share, share * (1 - share)}, trials + rest);
  if (std::abs(z) <= std::abs(to_beat)) return z;
  const double gain = share_gain(hits, trials, share) +
                      share_gain(static_cast<double>(whole_count - part_count), rest, share);
  return std::copysign(std::min(std::abs(z), std::sqrt(2 * gain)), z);
}

double mean_deviate(double part_sum, double part, const Moments& whole_moments, double whole) {
  const double variance = whole_moments.variance * part * (whole - part) / (whole - 1);
  return variance > 0 ? (part_sum - part * whole_moments.mean) / std::sqrt(variance) : 0;
}

Classes::Classes(Chances value_chances, double least_chance) : of_value(value_chances.size()) {
  chances.reserve(value_chances.size() + 1);
  chances.push_back(0);
  const double enough = least_chance * (1 - 1e-9);
  for (std::size_t value = 0; value < value_chances.size(); ++value) {
    if (chances.back() >= enough) chances.push_back(0);
    chances.back() += value_chances[value];
    of_value[value] = static_cast<std::uint16_t>(chances.size() - 1);
  }
  if (chances.size() > 1 && chances.back() < enough) {
    chances[chances.size() - 2] += chances.back();
    chances.pop_back();
    std::ranges::replace(of_value, chances.size(), chances.size() - 1);
  }
}

std::vector<std::uint64_t> Classes::pooled(Counts counts) const {
  std::vector<std::uint64_t> sums(size());
  for (std::size_t value = 0; value < counts.size(); ++value) sums[of_value[value]] += counts[value];
  return sums;
}

}  // namespace oddsmith::dice
