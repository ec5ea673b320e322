#include "oddsmith/stats/distribution.h"

#include <algorithm>
#include <cmath>

#include "oddsmith/base/error.h"

namespace oddsmith::stats {
namespace {

std::optional<ValueCounts> counts_in_histogram(const Summary& summary) {
  ValueCounts counts;
  if (summary.lowest() == summary.highest()) {
    counts.add(summary.lowest(), summary.count());
    return counts;
  }
  std::uint64_t total = 0;
  for (const auto& [low, high, count] : summary.histogram()) {
    if (!summary.all_whole() || high - low != 1) return std::nullopt;
    if (count > 0) counts.add(low, count);
    total += count;
  }
  return total == summary.count() ? std::optional(counts) : std::nullopt;
}

ValueCounts restored_counts(const Summary& summary, const Distribution::Counts& stored) {
  const auto expect = [](bool holds) {
    if (!holds) throw Error("a measure's stored values contradict its summary");
  };
  expect(stored.dropped_bits <= ValueCounts::significand_bits);
  const auto dropped = static_cast<int>(stored.dropped_bits);
  const auto kept = [dropped](double value) {
    return std::bit_cast<double>(std::bit_cast<std::uint64_t>(value) >> dropped << dropped);
  };
  ValueCounts counts(dropped);
  Interval seen = {any_number.high, any_number.low};
  std::uint64_t bits = 0, left = summary.count();
  for (const auto& [gap, count] : stored.steps) {
    expect(gap <= (UINT64_MAX >> dropped) - bits && count > 0 && count <= left);
    bits += gap;
    left -= count;
    const auto value = std::bit_cast<double>(bits << dropped);
    expect(std::isfinite(value) && (!summary.all_whole() || std::floor(value) == value));
    seen = {std::min(seen.low, value), std::max(seen.high, value)};
    counts.add(value, count);
  }
  expect(left == 0 && counts.size() == stored.steps.size() && seen.low == kept(summary.lowest()) &&
         seen.high == kept(summary.highest()));
  return counts;
}

}  // namespace

Distribution::Distribution(const Summary& summary) : Distribution(summary, {}) {}

Distribution::Distribution(const Summary& summary, const Counts& counts)
    : Summary(summary),
      counts_(counts.steps.empty() ? counts_in_histogram(summary) : restored_counts(summary, counts)) {
  keep_to_limit();
}

Distribution::Counts Distribution::counts() const {
  if (waiting_count_ > 0) return settled().counts();
  if (!counts_) return {};
  Counts stored = {static_cast<std::uint64_t>(counts_->dropped_bits())};
  stored.steps.reserve(counts_->size());
  std::uint64_t before = 0;
  for (const auto& [bits, count] : counts_->entries()) {
    stored.steps.emplace_back((bits - before) >> stored.dropped_bits, count);
    before = bits;
  }
  return stored;
}

void Distribution::add(double value) {
  const std::uint64_t before = count();
  Summary::add(value);
  if (!counts_ || count() == before) return;
  counts_->prefetch(value);
  waiting_[waiting_count_++] = value + 0.0;  // -0 becomes 0.
  if (waiting_count_ == waiting_.size()) count_waiting();
}

void Distribution::merge(const Distribution& other) {
  Summary::merge(other);
  if (counts_ && other.counts_) {
    counts_->merge(*other.counts_);
    for (const double value : std::span(other.waiting_).first(other.waiting_count_)) counts_->add(value);
    count_waiting();
  } else {
    counts_.reset();
    waiting_count_ = 0;
  }
}

Distribution Distribution::settled() const {
  Distribution copy = *this;
  copy.count_waiting();
  return copy;
}

void Distribution::count_waiting() {
  for (const double value : std::span(waiting_).first(waiting_count_)) counts_->add(value);
  waiting_count_ = 0;
  keep_to_limit();
}

// More values never raise the limit, so no part of them drops a bit that all together would keep.
void Distribution::keep_to_limit() {
  if (!counts_ || counts_->size() <= most_values) return;
  const bool is_exact_and_whole = all_whole() && counts_->dropped_bits() == 0;
  if (!is_exact_and_whole || counts_->size() > most_whole_values) counts_->shrink_to(most_values);
}

std::optional<Ranking> Distribution::ranking() const {
  if (waiting_count_ > 0) return settled().ranking();
  if (!counts_ || count() == 0) return std::nullopt;
  return Ranking(*counts_, *this);
}

std::optional<PercentileTable> Distribution::percentiles() const {
  const std::optional<Ranking> ranked = ranking();
  return ranked ? std::optional(ranked->table()) : std::nullopt;
}

bool Distribution::operator==(const Distribution& other) const {
  return Summary::operator==(other) && settled().counts_ == other.settled().counts_;
}

}  // namespace oddsmith::stats
