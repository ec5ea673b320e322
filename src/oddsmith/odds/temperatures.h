// What temperature does to a list of weights.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace oddsmith::odds {

struct TemperatureRow {
  double temperature = 1;
  std::vector<double> chances;        // of each item shown
  double rare = 0;                    // that one pick is any rare item
  std::vector<double> rare_at_least;  // that at least 1, 2, ... of the picks are rare
};

struct TemperatureTable {
  std::vector<std::size_t> shown;
  std::vector<std::size_t> rare;
  std::uint64_t picks = 0;
  std::vector<TemperatureRow> rows;
};

// The lightest items that together have at most a tenth of the weight, or else the lightest alone. Equal
// weights go together, so there are none if all weights are equal.
std::vector<std::size_t> rare_items(const std::vector<double>& weights);

// Fills in the rows: 0, 1/4, 1/2, 1, 2, 4, infinity and `chosen`, in rising order.
TemperatureTable across_temperatures(const std::vector<double>& weights, double chosen,
                                     TemperatureTable table);

}  // namespace oddsmith::odds
