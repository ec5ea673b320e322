#include "oddsmith/stats/summary.h"

#include <algorithm>
#include <bit>
#include <boost/multiprecision/cpp_bin_float.hpp>
#include <cmath>

#include "oddsmith/base/error.h"

namespace oddsmith::stats {
namespace {

std::int64_t bin_of(double value, double bins_per_unit) {
  const double scaled = value * bins_per_unit;
  const auto toward_zero = static_cast<std::int64_t>(scaled);
  return toward_zero - (static_cast<double>(toward_zero) > scaled ? 1 : 0);
}

// The last of its three parts still has an exponent field.
constexpr double least_split_value = 0x1p-78;

// What one unit of the significand is worth at a float's exponent field.
int unit_exponent(int field) { return std::max(field, 1) - 150; }

int largest_exponent(double lowest, double highest) {
  return std::ilogb(std::max({-lowest, highest, 0x1p-126}));
}

std::uint64_t stored(double x) {
  const auto narrow = static_cast<float>(x);
  return narrow == x && std::abs(x) < 0x1p24 ? std::bit_cast<std::uint32_t>(narrow)
                                             : std::bit_cast<std::uint64_t>(x);
}

double restored(std::uint64_t bits) {
  return bits >> 32 == 0 ? std::bit_cast<float>(static_cast<std::uint32_t>(bits))
                         : std::bit_cast<double>(bits);
}

// Floats' bits in the floats' order, with NaN beyond the infinities. It is its own inverse.
std::int32_t in_order(std::int32_t bits) { return bits ^ (bits >> 31 & 0x7fffffff); }

struct BlockExtremes {
  float lowest;
  float highest;
  int least_field;  // the exponent fields of the values other than 0; -1 if there are none
  int most_field;
};

// It compares whole numbers, because a compiler will not vectorise the least of some floats.
template <class Block>
BlockExtremes block_extremes(Block values) {
  std::int32_t lowest = INT32_MAX, highest = INT32_MIN, below_least = INT32_MAX;
  for (const float value : values) {
    const auto bits = std::bit_cast<std::int32_t>(value);
    lowest = std::min(lowest, in_order(bits));
    highest = std::max(highest, in_order(bits));
    below_least = std::min(below_least, ((bits & 0x7fffffff) - 1) & 0x7fffffff);
  }
  lowest = in_order(lowest);
  highest = in_order(highest);
  const bool all_zero = below_least == INT32_MAX;
  return {std::bit_cast<float>(lowest), std::bit_cast<float>(highest),
          all_zero ? -1 : (below_least + 1) >> 23,
          all_zero ? -1 : std::max(lowest >> 23 & 0xff, highest >> 23 & 0xff)};
}

template <class Block>
bool are_whole(Block values) {
  int has_fraction = 0;
  for (const float value : values) {
    const float size = std::abs(value);
    has_fraction |= static_cast<int>(size < 0x1p23F) & static_cast<int>((size + 0x1p23F) - 0x1p23F != size);
  }
  return has_fraction == 0;
}

}  // namespace

Summary::State Summary::state() const {
  State state{count_, not_finite_, stored(lowest_), stored(highest_), all_whole_, {}, bins_};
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
  const double lowest = restored(state.lowest), highest = restored(state.highest);
  expect(std::isfinite(static_cast<float>(std::max(-lowest, highest))) && lowest <= highest);
  summary.widen_to(lowest, highest);
  const std::int64_t used = bin_of(highest, summary.bins_per_unit_) - summary.first_bin_ + 1;
  expect(std::all_of(state.bins.begin() + used, state.bins.end(), [](std::uint64_t n) { return n == 0; }));
  summary.count_ = state.count;
  summary.all_whole_ = state.all_whole;
  summary.bins_ = state.bins;
  // Where both ends are stored as floats, no bin is narrower than floats tell apart.
  const int float_exponent = largest_exponent(lowest, highest) - 23;
  if ((state.lowest | state.highest) >> 32 == 0 && summary.width_exponent_ < float_exponent) {
    summary.bins_ = {};
    const std::int64_t first = bin_of(lowest, std::ldexp(1.0, -float_exponent));
    for (int i = 0; i < used; ++i) {
      const double value =
          std::clamp(std::ldexp(static_cast<double>(first + i), float_exponent), lowest, highest);
      summary.bins_[bin_of(value, summary.bins_per_unit_) - summary.first_bin_] += state.bins[i];
    }
  }
  const auto whole = [](std::uint64_t low, unsigned __int128 high) { return high << 64 | low; };
  for (const auto& [field, halves] : state.sums) {
    const auto values = static_cast<__int128>(whole(halves[0], halves[1]));
    const __int128 most = __int128{state.count} << 24;  // a significand has 24 bits
    expect(field < 255 && -most < values && values < most);
    summary.sums_at(field) = {values, whole(halves[2], halves[3])};
  }
  return summary;
}

void Summary::add(double value) {
  const auto narrow = static_cast<float>(value);
  if (!std::isfinite(narrow)) {
    ++not_finite_;
    return;
  }
  value += 0.0;  // -0 becomes 0.
  if (value < lowest_ || value > highest_) widen_to(std::min(lowest_, value), std::max(highest_, value));
  ++count_;
  ++bins_[bin_of(value, bins_per_unit_) - first_bin_];
  all_whole_ = all_whole_ && std::floor(value) == value;
  if (narrow == 0) return;
  if (narrow != value && std::abs(value) >= least_split_value) return add_in_three_parts(value);

  const auto bits = std::bit_cast<std::uint32_t>(narrow);
  const auto field = static_cast<int>(bits >> 23 & 0xff);
  const std::int64_t significand = (bits & 0x7fffff) | (field != 0 ? 0x800000 : 0);
  Sums& sums = sums_at(field);
  sums.values += value < 0 ? -significand : significand;
  sums.squares += static_cast<std::uint64_t>(significand * significand);
}

void Summary::add(std::span<const float> values) {
  while (!values.empty()) {
    const std::size_t size = std::min(values.size(), Block::extent);
    if (size < Block::extent || !add_block(values.first<Block::extent>())) {
      for (const float value : values.first(size)) add(value);
    }
    values = values.subspan(size);
  }
}

// Returns false, having counted nothing, for values that are not finite or bins that floats cannot find.
bool Summary::add_block(Block values) {
  const auto [lowest, highest, least_field, most_field] = block_extremes(values);
  if (!std::isfinite(lowest) || !std::isfinite(highest)) return false;
  if (lowest < lowest_ || highest > highest_)
    widen_to(std::min(lowest_, lowest + 0.0), std::max(highest_, highest + 0.0));
  if (most_field < 0) {
    count_ += values.size();
    bins_[-first_bin_] += values.size();
    return true;
  }
  if (std::abs(width_exponent_) > 126 || std::abs(first_bin_) > 1 << 30) return false;
  count_ += values.size();
  all_whole_ = all_whole_ && are_whole(values);
  sums_at(least_field);
  sums_at(most_field);

  // This loop vectorises, which leaves the next only the counting.
  std::array<std::int32_t, Block::extent> bins, places, significands;
  const auto scale = static_cast<float>(bins_per_unit_), width = 1 / scale;
  const auto first_bin = static_cast<std::int32_t>(first_bin_);
  for (std::size_t i = 0; i < values.size(); ++i) {
    const auto toward_zero = static_cast<std::int32_t>(values[i] * scale);
    bins[i] = toward_zero - static_cast<int>(static_cast<float>(toward_zero) * width > values[i]) - first_bin;
    const auto bits = std::bit_cast<std::int32_t>(values[i]);
    const std::int32_t field = bits >> 23 & 0xff, sign = bits >> 31;
    places[i] = std::max(field - first_field_, 0);  // A 0 adds nothing, wherever it goes.
    significands[i] = (((bits & 0x7fffff) | (field != 0 ? 0x800000 : 0)) ^ sign) - sign;
  }
  for (std::size_t i = 0; i < values.size(); ++i) {
    const std::int64_t significand = significands[i];
    ++bins_[bins[i]];
    sums_[places[i]].values += significand;
    sums_[places[i]].squares += static_cast<std::uint64_t>(significand * significand);
  }
  return true;
}

void Summary::add_in_three_parts(double value) {
  const auto bits = std::bit_cast<std::uint64_t>(value);
  const int field = static_cast<int>(bits >> 52 & 0x7ff) - 1023 + 127;
  const std::uint64_t significand = (bits & ~0ULL >> 12) | 1ULL << 52;
  const std::array parts = {significand >> 29, significand >> 5 & 0xffffff, (significand & 0x1f) << 19};
  for (int i = 0; i < 3; ++i) {
    const auto part = static_cast<std::int64_t>(parts[i]);
    sums_at(field - 24 * i).values += value < 0 ? -part : part;
    // A product of two parts has the unit of the exponent halfway between theirs.
    for (int k = i; k < 3; ++k)
      sums_at(field - 12 * (i + k)).squares += parts[i] * parts[k] * (i == k ? 1 : 2);
  }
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
void Summary::widen_to(double lowest, double highest) {
  const Summary narrower = *this;
  lowest_ = lowest;
  highest_ = highest;
  // As narrow as a float tells apart, or 1 while a double holds every whole number.
  const int exponent = largest_exponent(lowest, highest);
  width_exponent_ = std::clamp(0, exponent - 52, exponent - 23);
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

// A large mean with a small spread, as of 2^53 - 1 and 2^53, needs more digits than a double has.
struct Summary::Totals {
  using Real =
      boost::multiprecision::number<boost::multiprecision::cpp_bin_float<60>, boost::multiprecision::et_off>;

  Real values = 0, squares = 0;

  explicit Totals(const Summary& summary) {
    for (int field = summary.first_field_; const Sums& sums : summary.sums_) {
      const int exponent = unit_exponent(field++);
      if (sums.squares == 0) continue;
      values += ldexp(Real(sums.values), exponent);
      squares += ldexp(Real(sums.squares), 2 * exponent);
    }
  }
};

double Summary::mean() const {
  if (count_ == 0) return std::numeric_limits<double>::quiet_NaN();
  return lowest_ == highest_ ? lowest_ : static_cast<double>(Totals(*this).values / count_);
}

double Summary::deviation() const {
  if (lowest_ >= highest_) return 0;
  const auto [values, squares] = Totals(*this);
  return std::sqrt(std::max(0.0, static_cast<double>((squares - values * values / count_) / (count_ - 1))));
}

Interval Summary::extrapolated_range() const {
  constexpr double times = 10;
  const double centre = mean();
  return {centre - times * (centre - lowest_), centre + times * (highest_ - centre)};
}

Estimate Summary::mean_estimate(Interval possible) const {
  if (count_ == 0) return {.value = mean(), .possible = possible};
  const double n = static_cast<double>(count_), spread = highest_ - lowest_;
  if (std::isinf(possible.low) && spread > 0) possible.low = extrapolated_range().low;
  if (std::isinf(possible.high) && spread > 0) possible.high = extrapolated_range().high;
  return {mean(),
          std::pow(deviation(), 2) * (n - 1) / n,
          n,
          {std::min(possible.low, lowest_), std::max(possible.high, highest_)},
          spread};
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
