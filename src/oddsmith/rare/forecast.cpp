#include "oddsmith/rare/forecast.h"

#include <algorithm>
#include <limits>
#include <numeric>

#include "oddsmith/random/double_math.h"

namespace oddsmith::rare {

class Forecast::Fit {
 public:
  Fit(Forecast& forecast, const Lessons& lessons, std::size_t width, double lines)
      : forecast_(forecast), rows_(lessons.rows), masses_(rows_.size()), leaves_(rows_.size()) {
    Mass total;
    for (const Lessons::Row& row : rows_) total += {row.success, row.weight};
    std::ranges::fill(forecast.by_point_, total.seen / total.expected);
    for (std::size_t i = 0; i < rows_.size(); ++i)
      masses_[i] = {rows_[i].success / total.seen * lines, rows_[i].weight / total.expected * lines};
    for (std::size_t sign = 0; sign < width; ++sign) add_column(lessons.values, sign, width);
  }

  // These two return whether they learned anything.
  bool add_tree() {
    Tree tree;
    tree.cuts.fill(std::numeric_limits<float>::infinity());
    std::ranges::fill(leaves_, 0);
    std::vector<std::pair<std::uint32_t, double>> gains;
    double gain = 0;
    for (std::size_t level = 0; level < depth; ++level) {
      const Split split = best_split(std::size_t{1} << level);
      if (split.gain - gain < least_gain / 2) break;
      gains.emplace_back(split.column->sign, split.gain - gain);
      gain = split.gain;
      tree.signs.at(level) = split.column->sign;
      tree.cuts.at(level) = split.column->cuts[split.bin];
      for (std::size_t i = 0; i < rows_.size(); ++i)
        leaves_[i] |= (split.column->bins[i] > split.bin ? 1U : 0U) << level;
    }
    if (gain < least_gain) return false;
    std::array<Mass, std::size_t{1} << depth> sums = {};
    for (std::size_t i = 0; i < rows_.size(); ++i) sums.at(leaves_[i]) += masses_[i];
    std::ranges::transform(sums, tree.factors.begin(), &Mass::factor);
    for (std::size_t i = 0; i < rows_.size(); ++i) masses_[i].expected *= tree.factors.at(leaves_[i]);
    for (const auto& [sign, part] : gains) forecast_.gains_[sign] += part;
    forecast_.trees_.push_back(tree);
    return true;
  }

  bool weigh_points() {
    std::vector<Mass> sums(forecast_.by_point_.size());
    for (std::size_t i = 0; i < rows_.size(); ++i) sums[rows_[i].point] += masses_[i];
    double gain = 0;
    for (const Mass& sum : sums) gain += sum.gain();
    if (gain < 2 * least_gain) return false;
    for (std::size_t point = 0; point < sums.size(); ++point)
      forecast_.by_point_[point] *= sums[point].factor();
    for (std::size_t i = 0; i < rows_.size(); ++i) masses_[i].expected *= sums[rows_[i].point].factor();
    forecast_.gains_.back() += gain;
    return true;
  }

 private:
  static constexpr std::size_t most_bins = 48;
  static constexpr double least_gain = 1.5;

  // Successes, in lines.
  struct Mass {
    double seen = 0, expected = 0;

    Mass& operator+=(const Mass& other) { return *this = {seen + other.seen, expected + other.expected}; }
    // It is drawn towards 1 by half a line.
    double factor() const { return (seen + 0.5) / (expected + 0.5); }
    // In log likelihood.
    double gain() const {
      return seen + expected == 0 ? 0 : seen * portable_log(factor()) - expected * (factor() - 1);
    }
  };
  struct Column {
    std::uint32_t sign;
    std::vector<float> cuts = {};  // the highest value of each bin but the last
    std::vector<std::uint8_t> bins = {};
  };
  struct Split {
    const Column* column = nullptr;
    std::size_t bin = 0;
    double gain = 0;
  };

  void add_column(const std::vector<float>& values, std::size_t sign, std::size_t width) {
    constexpr std::size_t most_sorted = 2000;
    Column column = {static_cast<std::uint32_t>(sign)};
    std::vector<float> sorted;
    for (std::size_t i = 0; i < rows_.size(); i += rows_.size() / most_sorted + 1)
      sorted.push_back(values[i * width + sign]);
    std::ranges::sort(sorted);
    std::ranges::unique_copy(sorted, std::back_inserter(column.cuts));
    if (column.cuts.size() >= most_bins) {
      column.cuts.clear();
      for (std::size_t bin = 1; bin < most_bins; ++bin)
        column.cuts.push_back(sorted[bin * sorted.size() / most_bins]);
    }
    for (std::size_t i = 0; i < rows_.size(); ++i)
      column.bins.push_back(std::ranges::lower_bound(column.cuts, values[i * width + sign]) -
                            column.cuts.begin());
    if (std::ranges::min(column.bins) != std::ranges::max(column.bins)) columns_.push_back(std::move(column));
    forecast_.fitting_work_ += 25.0 * static_cast<double>(rows_.size());
  }

  Split best_split(std::size_t leaves) {
    Split best;
    for (const Column& column : columns_) {
      const std::size_t bins = column.cuts.size() + 1;
      std::vector<Mass> sums(leaves * bins);
      for (std::size_t i = 0; i < rows_.size(); ++i) sums[leaves_[i] * bins + column.bins[i]] += masses_[i];
      // Each side is summed from its own end, as a difference would lose a tiny one.
      std::vector<double> gains(bins - 1);
      for (std::size_t leaf = 0; leaf < leaves; ++leaf) {
        Mass below, above;
        for (std::size_t bin = 0; bin + 1 < bins; ++bin) {
          gains[bin] += (below += sums[leaf * bins + bin]).gain();
          gains[bins - 2 - bin] += (above += sums[(leaf + 1) * bins - 1 - bin]).gain();
        }
      }
      const auto top = std::ranges::max_element(gains);
      if (*top > best.gain) best = {&column, static_cast<std::size_t>(top - gains.begin()), *top};
      forecast_.fitting_work_ += static_cast<double>(2 * rows_.size() + 60 * sums.size());
    }
    return best;
  }

  Forecast& forecast_;
  const std::vector<Lessons::Row>& rows_;
  std::vector<Mass> masses_;
  std::vector<std::uint8_t> leaves_;
  std::vector<Column> columns_;
};

Forecast::Forecast(const Lessons& lessons, std::size_t width, std::size_t points, double lines)
    : by_point_(points, 1), gains_(width + 1) {
  constexpr std::size_t most_trees = 64, trees_between = 8;
  if (std::ranges::none_of(lessons.rows, [](const Lessons::Row& row) { return row.success > 0; })) return;
  Fit fit(*this, lessons, width, lines);
  for (std::size_t round = 1; round <= most_trees; ++round) {
    const bool has_grown = fit.add_tree();
    const bool has_weighed = (!has_grown || round % trees_between == 0) && fit.weigh_points();
    if (!has_grown && !has_weighed) break;
  }
}

double Forecast::chance(std::span<const float> values, std::uint32_t point) const {
  double product = by_point_[point];
  for (const Tree& tree : trees_) {
    std::size_t leaf = 0;
    for (std::size_t level = 0; level < depth; ++level)
      leaf |= std::size_t{values[tree.signs[level]] > tree.cuts[level]} << level;
    product *= tree.factors[leaf];
  }
  return std::min(product, 1.0);
}

}  // namespace oddsmith::rare
