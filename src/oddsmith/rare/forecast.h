// A walker's chance of reaching the goal, as learned from trial runs. It only says where copies are best
// spent, so a poor one costs time and biases nothing.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace oddsmith::rare {

// States that walkers were in, and what came of them.
struct Lessons {
  struct Row {
    std::uint32_t point = 0;
    double weight = 0;   // the chance that it stands for
    double success = 0;  // the part of that which went on to the goal
  };

  std::vector<Row> rows;
  std::vector<float> values;  // for each row: its signs, and then its step
};

// A product of small decision trees, fitted in turn by Poisson boosting.
class Forecast {
 public:
  // `width` is the values in a row. `lines` is how many independent successes the lessons are worth: nothing
  // is learned that one of them could explain.
  Forecast(const Lessons& lessons, std::size_t width, std::size_t points, double lines);

  double chance(std::span<const float> values, std::uint32_t point) const;
  // How much each value explains, and last the point.
  const std::vector<double>& gains() const { return gains_; }
  // Counted as a walker's is: that of the fit, and that of one call of chance().
  double fitting_work() const { return fitting_work_; }
  double work() const { return 4.0 * static_cast<double>(trees_.size()); }

 private:
  class Fit;
  static constexpr std::size_t depth = 4;

  // Each level asks one question of all its branches, so it is walked with no jumps.
  struct Tree {
    std::array<std::uint32_t, depth> signs = {};
    std::array<float, depth> cuts = {};
    std::array<double, std::size_t{1} << depth> factors = {};
  };

  std::vector<Tree> trees_;
  std::vector<double> by_point_;
  std::vector<double> gains_;
  double fitting_work_ = 0;
};

}  // namespace oddsmith::rare
