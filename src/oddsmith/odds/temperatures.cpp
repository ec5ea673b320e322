#include "oddsmith/odds/temperatures.h"

#include <algorithm>
#include <set>

#include "oddsmith/odds/chains.h"
#include "oddsmith/odds/sampler.h"
#include "oddsmith/stats/tails.h"

namespace oddsmith::odds {

std::vector<std::size_t> rare_items(const std::vector<double>& weights) {
  const std::vector<double> chances = value_or_throw(sampling::probabilities(weights));
  const std::vector<WeightGroup> groups = group_weights(chances);
  double likeliest_rare = 0;
  double together = 0;
  for (std::size_t group = groups.size(); group-- > 1;) {
    together += groups[group].weight * groups[group].items;
    if (likeliest_rare > 0 && together > 0.1 + 1e-12) break;
    likeliest_rare = groups[group].weight;
  }
  std::vector<std::size_t> rare;
  for (std::size_t item = 0; item < chances.size(); ++item) {
    if (weights[item] > 0 && chances[item] <= likeliest_rare) rare.push_back(item);
  }
  return rare;
}

TemperatureTable across_temperatures(const std::vector<double>& weights, double chosen,
                                     TemperatureTable table) {
  for (const double temperature : std::set<double>{0, 0.25, 0.5, 1, 2, 4, HUGE_VAL, chosen}) {
    const std::vector<double> chances = value_or_throw(sampling::probabilities(weights, temperature));
    TemperatureRow& row = table.rows.emplace_back();
    row.temperature = temperature;
    for (const std::size_t item : table.shown) row.chances.push_back(chances[item]);
    for (const std::size_t item : table.rare) row.rare = std::min(1.0, row.rare + chances[item]);
    for (std::uint64_t count = 1; count <= table.picks; ++count) {
      row.rare_at_least.push_back(stats::binomial_at_least(count, table.picks, row.rare));
    }
  }
  return table;
}

}  // namespace oddsmith::odds
