#include "oddsmith/battery/reduction.h"

#include <algorithm>
#include <cmath>

namespace oddsmith::battery {
namespace {

// The basis is kept turned so that it is lower triangular. A swap then costs one Givens rotation, and
// rounding errors stay so small that nothing is ever computed afresh.
class TriangularBasis {
 public:
  TriangularBasis(std::span<const double> rows, std::size_t columns, double modulus) {
    const std::size_t terms = rows.size() / columns;
    for (std::size_t j = 0; j < columns && modulus != 0; ++j) {
      rows_.emplace_back(columns + terms)[j] = modulus;
      combinations_.emplace_back(terms);
    }
    for (std::size_t i = 0; i < terms; ++i) {
      std::vector<double>& row = rows_.emplace_back(columns + terms);
      std::ranges::copy(rows.subspan(i * columns, columns), row.begin());
      row[columns + i] = 1;
      combinations_.emplace_back(terms)[i] = 1;
    }
    for (std::size_t k = 0; k < rows_.size(); ++k) {
      for (std::size_t column = k + 1; column < columns + terms; ++column) turn_onto_diagonal(k, column);
    }
  }

  std::vector<Combination> reduce() && {
    // Rounding could make the steps go round in circles. Any basis will do, since it is only a guess.
    std::size_t steps_left = 128 * rows_.size() * rows_.size();
    for (std::size_t k = 1; k < rows_.size() && steps_left > 0; --steps_left) {
      shorten(k, k - 1, 0.5);
      const double before = rows_[k - 1][k - 1];
      if (rows_[k][k] * rows_[k][k] + rows_[k][k - 1] * rows_[k][k - 1] < 0.9 * before * before) {
        std::swap(rows_[k], rows_[k - 1]);
        std::swap(combinations_[k], combinations_[k - 1]);
        turn_onto_diagonal(k - 1, k);
        k = std::max<std::size_t>(k - 1, 1);
      } else {
        // These decide no swap, and need only be kept from growing.
        for (std::size_t j = k - 1; j-- > 0;) shorten(k, j, 4);
        ++k;
      }
    }
    for (std::size_t k = 1; k < rows_.size(); ++k) {
      for (std::size_t j = k; j-- > 0;) shorten(k, j, 0.5);
    }
    return std::move(combinations_);
  }

 private:
  // Rotates columns k and `column` so that row k has 0 in the latter.
  void turn_onto_diagonal(std::size_t k, std::size_t column) {
    const double x = rows_[k][k];
    const double y = rows_[k][column];
    if (y == 0) return;
    const double length = std::sqrt(x * x + y * y);
    const double cosine = x / length;
    const double sine = y / length;
    for (std::vector<double>& row : std::span(rows_).subspan(k)) {
      const double first = row[k];
      const double second = row[column];
      row[k] = cosine * first + sine * second;
      row[column] = cosine * second - sine * first;
    }
  }

  // Takes a whole multiple of row j from row k, if more than `slack` of it is there.
  void shorten(std::size_t k, std::size_t j, double slack) {
    if (std::abs(rows_[k][j]) > slack * std::abs(rows_[j][j])) take_multiple(k, j);
  }

  void take_multiple(std::size_t k, std::size_t j) {
    const double ratio = std::clamp(rows_[k][j] / rows_[j][j], -0x1p52, 0x1p52);
    const auto times = static_cast<std::int64_t>(ratio + std::copysign(0.5, ratio));
    take(static_cast<double>(times), rows_[j].data(), rows_[k].data(), j + 1);
    take(static_cast<std::uint64_t>(times), combinations_[j].data(), combinations_[k].data(),
         combinations_[k].size());
  }

  template <class Number>
  static void take(Number times, const Number* other, Number* row, std::size_t size) {
#pragma GCC unroll 4
    for (std::size_t i = 0; i < size; ++i) row[i] -= times * other[i];
  }

  std::vector<std::vector<double>> rows_;
  std::vector<Combination> combinations_;
};

}  // namespace

std::vector<Combination> short_combinations(std::span<const double> rows, std::size_t columns,
                                            double modulus) {
  return TriangularBasis(rows, columns, modulus).reduce();
}

}  // namespace oddsmith::battery
