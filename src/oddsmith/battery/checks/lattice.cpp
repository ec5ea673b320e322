// Finds small whole numbers h with h[0] y[n] + h[1] y[n + 1] + ... near a multiple of the range, for every n,
// where y is the step from one word to the next. Such planes exist for any linear congruence, multiply-with-
// carry or sum of them, whatever the modulus (Marsaglia, 1968), and lattice reduction finds them from a few
// dozen words (Stern, 1987). They are then tried on later words, so the hits are exactly binomial.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "oddsmith/battery/checks/checks.h"
#include "oddsmith/stats/tails.h"

namespace oddsmith::battery {
namespace {

// The reduction of Lenstra, Lenstra and Lovász, in Schnorr and Euchner's floating-point form. The entries
// are whole numbers that doubles hold exactly.
class LatticeBasis {
 public:
  explicit LatticeBasis(std::size_t size)
      : size_(size), rows_(size * size), projections_(size * size), products_(size), squares_(size) {}

  double* row(std::size_t k) { return &rows_[k * size_]; }

  void reduce() {
    // Rounding could make the steps go round in circles. Any basis will do, since it is only a guess.
    std::size_t steps_left = 64 * size_ * size_;
    for (std::size_t k = 0; k < size_ && steps_left > 0; --steps_left) {
      project(k);
      if (shorten(k)) continue;
      if (k > 0 && squares_[k] < (0.9 - projection(k, k - 1) * projection(k, k - 1)) * squares_[k - 1]) {
        std::swap_ranges(row(k), row(k) + size_, row(k - 1));
        --k;
      } else {
        ++k;
      }
    }
  }

 private:
  double& projection(std::size_t k, std::size_t j) { return projections_[k * size_ + j]; }

  // The size is even; two sums halve the wait for each addition.
  double dot(const double* a, const double* b) const {
    double even = 0;
    double odd = 0;
    for (std::size_t i = 0; i < size_; i += 2) {
      even += a[i] * b[i];
      odd += a[i + 1] * b[i + 1];
    }
    return even + odd;
  }

  // Gram-Schmidt for row k.
  void project(std::size_t k) {
    squares_[k] = dot(row(k), row(k));
    for (std::size_t j = 0; j < k; ++j) {
      products_[j] = dot(row(k), row(j));
      for (std::size_t i = 0; i < j; ++i) products_[j] -= projection(j, i) * products_[i];
      projection(k, j) = products_[j] / squares_[j];
      squares_[k] -= projection(k, j) * products_[j];
    }
  }

  // Subtracts whole multiples of the earlier rows. True if so many that the row must be projected again.
  bool shorten(std::size_t k) {
    bool lost_digits = false;
    for (std::size_t j = k; j-- > 0;) {
      if (!(std::abs(projection(k, j)) > 0.51)) continue;
      const double times = std::floor(projection(k, j) + 0.5);
      lost_digits |= std::abs(times) > 64;
      for (std::size_t i = 0; i < size_; ++i) row(k)[i] -= times * row(j)[i];
      for (std::size_t i = 0; i < j; ++i) projection(k, i) -= times * projection(j, i);
      projection(k, j) -= times;
    }
    return lost_digits;
  }

  std::size_t size_;
  std::vector<double> rows_;
  std::vector<double> projections_;
  std::vector<double> products_;
  std::vector<double> squares_;  // of the Gram-Schmidt vectors
};

// Which steps a plane joins, counted from the first of them, and on how many places it is fitted.
struct PlaneForm {
  Window window;
  std::vector<std::size_t> offsets;
  std::size_t equations = 0;
};

std::uint64_t step_at(const Sample& sample, Window window, std::size_t at) {
  std::array<std::uint64_t, 2> pair{};
  sample.read_keys({window}, at, pair);
  return (pair[1] - pair[0]) & low_mask(window.width);
}

// The shortest h that fits the first steps. One of its terms is odd, so random steps give a uniform sum.
std::vector<std::int64_t> guess_plane(const Sample& sample, const PlaneForm& form) {
  const std::size_t terms = form.offsets.size();
  LatticeBasis basis(form.equations + terms);
  for (std::size_t j = 0; j < form.equations; ++j) {
    basis.row(j)[terms + j] = std::ldexp(1.0, static_cast<int>(form.window.width));
  }
  for (std::size_t i = 0; i < terms; ++i) {
    double* row = basis.row(form.equations + i);
    row[i] = 1;
    for (std::size_t j = 0; j < form.equations; ++j) {
      row[terms + j] = static_cast<double>(step_at(sample, form.window, form.offsets[i] + j));
    }
  }
  basis.reduce();
  for (std::size_t k = 0; k < form.equations + terms; ++k) {
    const std::span plane(basis.row(k), terms);
    if (std::ranges::all_of(plane, [](double h) { return std::abs(h) < 0x1p53; }) &&
        std::ranges::any_of(plane, [](double h) { return std::fmod(h, 2) != 0; })) {
      return {plane.begin(), plane.end()};
    }
  }
  return {1};
}

Evidence find_plane(const Sample& sample, const PlaneForm& form) {
  const std::vector<std::int64_t> plane = guess_plane(sample, form);
  const std::size_t span = form.offsets.back() + 1;
  const std::uint64_t mask = low_mask(form.window.width);
  const std::uint64_t quarter = mask / 4 + 1;
  std::uint64_t trials = 0;
  std::uint64_t near = 0;
  for (std::size_t first = span + form.equations; first + span < sample.words() && trials < 128;
       first += span) {
    std::uint64_t sum = quarter / 2;
    for (std::size_t i = 0; i < plane.size(); ++i) {
      sum += static_cast<std::uint64_t>(plane[i]) * step_at(sample, form.window, first + form.offsets[i]);
    }
    ++trials;
    near += (sum & mask) < quarter ? 1 : 0;
  }
  const double chance = static_cast<double>(quarter) / static_cast<double>(mask + 1);
  return {stats::binomial_at_least(near, trials, chance), 1,
          fmt::format("{} within {} words", sample.describe({form.window}), span + 1)};
}

// Narrow windows need more terms.
PlaneForm consecutive_terms(Window window) {
  std::vector<std::size_t> offsets(window.width > 16 ? 8 : 12);
  std::iota(offsets.begin(), offsets.end(), 0);
  return {window, offsets, offsets.size()};
}

}  // namespace

void plan_lattice(const Sample& sample, Probes& probes) {
  const auto add = [&](const PlaneForm& form) {
    probes.add_search(sample, [form](const Sample& words) { return find_plane(words, form); });
  };
  const unsigned bits = sample.bits();
  const Window top = end_windows(bits, 32).front();
  add(consecutive_terms(top));
  if (sample.bytes() < 1 << 20) return;
  // Any unbroken run of a congruence's bits has planes, so a rotated or packed word has them in some window.
  for (const unsigned width : {24, 16}) {
    if (width >= bits) continue;
    for (const Window window : windows(bits, width, bits > 32 ? 16 : 8)) add(consecutive_terms(window));
  }
  // Multiply-with-carry at a long lag joins a word to two neighbours, that far back.
  for (std::size_t lag = 3; lag <= 4096; lag += lag < 32 ? 1 : lag) add({top, {0, 1, lag + 1}, 7});
}

}  // namespace oddsmith::battery
