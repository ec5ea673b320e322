#include "oddsmith/stats/exact_distribution.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace oddsmith::stats {
namespace {

constexpr double no_figure = std::numeric_limits<double>::quiet_NaN();

}  // namespace

void gather(std::vector<Mass>& masses) {
  constexpr double last = std::numeric_limits<double>::infinity();
  // Adding 0 makes -0 and 0 one value.
  for (Mass& mass : masses) mass.value = std::isfinite(mass.value) ? mass.value + 0.0 : last;
  std::ranges::sort(masses, {}, [](const Mass& mass) { return std::pair(mass.value, mass.chance); });
  std::size_t distinct = 0;
  for (const Mass mass : masses) {
    if (distinct == 0 || masses[distinct - 1].value != mass.value) masses[distinct++] = {mass.value, 0};
    masses[distinct - 1].chance += mass.chance;
  }
  masses.resize(distinct);
  if (!masses.empty() && masses.back().value == last) masses.back().value = no_figure;
}

ExactDistribution::ExactDistribution(std::vector<Mass> masses) : masses_(std::move(masses)) {
  gather(masses_);
  double total = 0;
  for (const Mass& mass : masses_) total += mass.chance;
  for (Mass& mass : masses_) mass.chance /= total;
}

bool ExactDistribution::all_whole() const {
  return std::ranges::all_of(masses_, [](const Mass& mass) { return std::floor(mass.value) == mass.value; });
}

double ExactDistribution::lowest() const { return empty() ? no_figure : masses_.front().value; }
double ExactDistribution::highest() const { return empty() ? no_figure : masses_.back().value; }

double ExactDistribution::mean() const {
  if (empty()) return no_figure;
  double sum = 0, size = 0;
  for (const auto& [value, chance] : masses_) {
    sum += value * chance;
    size += std::abs(value) * chance;
  }
  // What is left of gains and losses that cancel is rounding, and a fair game's mean is 0.
  return std::abs(sum) < 1e-13 * size ? 0 : sum;
}

double ExactDistribution::deviation() const {
  if (empty()) return no_figure;
  const double middle = mean();
  double variance = 0;
  for (const auto& [value, chance] : masses_) variance += (value - middle) * (value - middle) * chance;
  return std::sqrt(variance);
}

double ExactDistribution::quantile(double share) const {
  if (share >= 1) return highest();
  double so_far = 0;
  for (const auto& [value, chance] : masses_) {
    so_far += chance;
    if (so_far >= share * (1 - 1e-12)) return value;
  }
  return highest();
}

void ExactDistribution::trim() {
  constexpr double unseen = 1e-20;
  const double middle = mean(), spread = deviation();
  std::erase_if(masses_, [&](const Mass& mass) {
    return mass.chance < unseen && std::sqrt(mass.chance / unseen) * std::abs(mass.value - middle) < spread;
  });
}

std::vector<ExactDistribution::Bin> ExactDistribution::histogram() const {
  constexpr double most_bins = 32;
  if (empty()) return {};
  const double least = quantile(1e-6), most = quantile(1 - 1e-6), range = most - least;
  double width = range > 0 ? std::ldexp(1.0, std::ilogb(range / most_bins)) : 1;
  if (all_whole()) width = std::max(width, 1.0);
  const auto place_of = [&](double value) { return std::floor(value / width) - std::floor(least / width); };
  while (place_of(most) >= most_bins) width *= 2;
  std::vector<Bin> bins(static_cast<std::size_t>(place_of(most)) + 1);
  for (std::size_t i = 0; i < bins.size(); ++i) {
    const double low = (std::floor(least / width) + static_cast<double>(i)) * width;
    bins[i] = {low, low + width, 0};
  }
  for (const auto& [value, chance] : masses_) {
    if (place_of(value) >= 0 && place_of(value) <= place_of(most))
      bins[static_cast<std::size_t>(place_of(value))].chance += chance;
  }
  return bins;
}

}  // namespace oddsmith::stats
