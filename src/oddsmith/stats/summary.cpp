#include "oddsmith/stats/summary.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "oddsmith/base/error.h"

namespace oddsmith::stats {
namespace {

std::int64_t bin_of(float value, double bins_per_unit) {
  const double scaled = value * bins_per_unit;
  const auto toward_zero = static_cast<std::int64_t>(scaled);
  return toward_zero - (static_cast<double>(toward_zero) > scaled ? 1 : 0);
}

// What one unit of the significand is worth at a float's exponent field.
int unit_exponent(int field) { return std::max(field, 1) - 150; }

}  // namespace

Summary::State Summary::state() const {
  State state{count_, not_finite_, lowest_, highest_, all_whole_, {}, bins_};
  const auto half = [](unsigned __int128 sum, int shift) { return static_cast<std::uint64_t>(sum >> shift); };
  for (int field = first_field_ - 1; const auto& [values, squares] : sums_) {
    ++field;
    if (squares != 0)
      state.sums[field] = {half(values, 0), half(values, 64), half(squares, 0), half(squares, 64)};
  }
  return state;
}

Summary Summary::from_state(const State& state) {
  const auto expect = [](bool holds) {
    if (!holds) throw Error("a stored summary contradicts itself");
  };
  Summary summary;
  summary.not_finite_ = state.not_finite;
  if (state.count == 0) return summary;
  expect(std::isfinite(state.lowest) && std::isfinite(state.highest) && state.lowest <= state.highest);
  summary.widen_to(state.lowest, state.highest);
  const std::int64_t used = bin_of(state.highest, summary.bins_per_unit_) - summary.first_bin_ + 1;
  expect(std::all_of(state.bins.begin() + used, state.bins.end(), [](std::uint64_t n) { return n == 0; }));
  summary.count_ = state.count;
  summary.all_whole_ = state.all_whole;
  summary.bins_ = state.bins;
  const auto whole = [](std::uint64_t low, unsigned __int128 high) { return high << 64 | low; };
  for (const auto& [field, halves] : state.sums) {
    const auto values = static_cast<__int128>(whole(halves[0], halves[1]));
    const __int128 most = __int128{state.count} << 24;  // a significand has 24 bits
    expect(field < 255 && -most < values && values < most);
    summary.sums_at(field) = {values, whole(halves[2], halves[3])};
  }
  return summary;
}

void Summary::add(float value) {
  if (!std::isfinite(value)) {
    ++not_finite_;
    return;
  }
  value += 0.0F;  // -0 becomes 0.
  if (value < lowest_ || value > highest_) widen_to(std::min(lowest_, value), std::max(highest_, value));
  ++count_;
  ++bins_[bin_of(value, bins_per_unit_) - first_bin_];
  all_whole_ = all_whole_ && std::floor(value) == value;
  if (value == 0) return;

  const auto bits = std::bit_cast<std::uint32_t>(value);
  const auto field = static_cast<int>(bits >> 23 & 0xff);
  const std::int64_t significand = (bits & 0x7fffff) | (field != 0 ? 0x800000 : 0);
  Sums& sums = sums_at(field);
  sums.values += value < 0 ? -significand : significand;
  sums.squares += static_cast<std::uint64_t>(significand * significand);
}

Summary::Sums& Summary::sums_at(int field) {
  if (sums_.empty()) first_field_ = field;
  if (field < first_field_) {
    sums_.insert(sums_.begin(), first_field_ - field, {});
    first_field_ = field;
  }
  if (field - first_field_ >= std::ssize(sums_)) sums_.resize(field - first_field_ + 1);
  return sums_[field - first_field_];
}

// The width only ever doubles, and each new bin is a union of old ones.
void Summary::widen_to(float lowest, float highest) {
  const Summary narrower = *this;
  lowest_ = lowest;
  highest_ = highest;
  width_exponent_ = std::ilogb(std::max({-lowest, highest, 0x1p-126F})) - 23;
  for (;; ++width_exponent_) {
    bins_per_unit_ = std::ldexp(1.0, -width_exponent_);
    first_bin_ = bin_of(lowest, bins_per_unit_);
    if (bin_of(highest, bins_per_unit_) - first_bin_ < most_bins) break;
  }
  bins_ = {};
  add_bins(narrower);
}

void Summary::add_bins(const Summary& narrower) {
  const int doublings = std::min(width_exponent_ - narrower.width_exponent_, 63);
  for (int i = 0; i < most_bins; ++i) {
    if (narrower.bins_[i] > 0)
      bins_[((narrower.first_bin_ + i) >> doublings) - first_bin_] += narrower.bins_[i];
  }
}

void Summary::merge(const Summary& other) {
  not_finite_ += other.not_finite_;
  if (other.count_ == 0) return;
  widen_to(std::min(lowest_, other.lowest_), std::max(highest_, other.highest_));
  add_bins(other);
  count_ += other.count_;
  all_whole_ = all_whole_ && other.all_whole_;
  for (int field = other.first_field_; const auto& [values, squares] : other.sums_) {
    Sums& sums = sums_at(field++);
    sums.values += values;
    sums.squares += squares;
  }
}

double Summary::mean() const {
  double sum = 0;
  for (int field = first_field_; const Sums& sums : sums_) {
    sum += std::ldexp(static_cast<double>(sums.values), unit_exponent(field++));
  }
  return lowest_ == highest_ ? lowest_ : sum / static_cast<double>(count_);
}

double Summary::deviation() const {
  if (lowest_ >= highest_) return 0;
  double squares = 0;
  for (int field = first_field_; const Sums& sums : sums_) {
    squares += std::ldexp(static_cast<double>(sums.squares), 2 * unit_exponent(field++));
  }
  const auto n = static_cast<double>(count_);
  return std::sqrt(std::max(0.0, (squares - n * mean() * mean()) / (n - 1)));
}

Interval Summary::mean_interval() const {
  const double reach = normal_95 * deviation() / std::sqrt(static_cast<double>(count_));
  return {mean() - reach, mean() + reach};
}

std::vector<Summary::Bin> Summary::histogram() const {
  if (count_ == 0) return {};
  Summary shown = *this;
  if (all_whole_ && width_exponent_ < 0) {
    shown.width_exponent_ = 0;
    shown.first_bin_ = bin_of(lowest_, 1);
    shown.bins_ = {};
    shown.add_bins(*this);
  }
  std::vector<Bin> bins;
  const auto edge = [&](int i) {
    return std::ldexp(static_cast<double>(shown.first_bin_ + i), shown.width_exponent_);
  };
  for (int i = 0; edge(i) <= highest_; ++i) bins.push_back({edge(i), edge(i + 1), shown.bins_[i]});
  return bins;
}

}  // namespace oddsmith::stats
