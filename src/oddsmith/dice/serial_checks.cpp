// Tests of whether a roll depends on those before it.
#include <algorithm>
#include <cmath>

#include "oddsmith/dice/checks.h"
#include "oddsmith/dice/evidence.h"
#include "oddsmith/dice/histogram.h"
#include "oddsmith/stats/birthday_spacings.h"
#include "oddsmith/stats/coupon_collector.h"
#include "oddsmith/stats/serial_pairs.h"

namespace oddsmith::dice {
namespace {

constexpr std::size_t least_throws_in_order = 10;

// A short log cannot fill a table of all pairs, so it gets one of low, middling and high values.
template <class Value>
void add_pairs_test(Test test, const std::vector<Value>& stream, Chances chances, Findings& findings) {
  const auto pairs = static_cast<double>(stream.size() - 1);
  const Classes classes(chances, std::clamp(std::sqrt(2 / pairs), 0.01, 1.0 / 3));
  const std::size_t size = classes.size();
  if (size < 2) return;
  std::vector<std::uint64_t> table(size * size);
  count_cells(table.data(), stream.size() - 1,
              [size, values = stream.data(), class_of = classes.of_value.data()](std::size_t i) {
                return class_of[values[i]] * size + class_of[values[i + 1]];
              });
  Finding finding = table_finding(test, table, size);
  const auto [least, most] = std::ranges::minmax(classes.chances);
  if (most - least < 1e-12 && !finding.is_rough) {
    // Uneven faces add psi1^2 / n to Good's statistic; once that matters, the table's own margins must serve.
    const stats::SerialPairs good = stats::serial_pairs(table, size);
    const stats::ChiSquare& difference = good.second_difference;
    if (good.psi1 * good.psi1 / pairs < 0.2 * std::sqrt(2 * difference.df)) {
      finding.statistic = difference.statistic;
      finding.df = difference.df;
      finding.p = difference.p();
      finding.score = std::max(finding.score, finding.p);
    }
  }
  findings.push_back(finding);
}

// How many sets of all the faces took each number of rolls, as stats::CouponCollector counts them.
template <class Value>
std::vector<std::uint64_t> coupon_lengths(const std::vector<Value>& stream, std::size_t sides,
                                          std::size_t longest) {
  if (sides >= 64) {
    stats::CouponCollector collector(sides, longest);
    for (const Value value : stream) collector.add(value);
    return {collector.lengths().begin(), collector.lengths().end()};
  }
  // The missing faces fit in a register.
  std::vector<std::uint64_t> lengths(longest - sides + 1);
  const std::uint64_t all = (std::uint64_t{1} << sides) - 1;
  std::uint64_t missing = all;
  std::size_t length = 0;
  for (const Value value : stream) {
    missing &= ~(std::uint64_t{1} << value);
    if (++length < longest && missing != 0) continue;
    ++lengths[length - sides];
    missing = all;
    length = 0;
  }
  return lengths;
}

template <class Value>
void add_coupon_test(const std::vector<Value>& stream, std::size_t sides, Findings& findings) {
  const auto values = static_cast<double>(sides);
  const double typical_set = values * (std::log(values) + 1);
  const double sets = static_cast<double>(stream.size()) / typical_set;
  if (sets < 15 || sides > 100) return;
  // Lengths past this are too rare for a cell of their own.
  const auto longest =
      sides + 1 + static_cast<std::size_t>(std::log(values * sets / 5) / -std::log1p(-1 / values));
  const Classes classes(stats::coupon_length_chances(sides, longest), 5 / sets);
  findings.push_back(fit_finding(Test::coupon_collector,
                                 classes.pooled(coupon_lengths(stream, sides, longest)), classes.chances));
}

template <class Value>
void add_birthday_test(const std::vector<Value>& stream, std::size_t sides, Findings& findings) {
  std::uint64_t days = 1;
  std::size_t digits = 0;
  for (; days < 1 << 18; days *= sides) ++digits;
  std::size_t size = 2;  // enough birthdays for about two repeats
  while (size * size * size < 7.8 * static_cast<double>(days)) ++size;
  // More samples than this would notice the error left in the formula for the mean.
  const std::size_t samples = std::min<std::size_t>(stream.size() / (digits * size), 20'000);
  if (samples < 5) return;

  std::vector<std::uint64_t> birthdays(size);
  std::uint64_t repeats = 0;
  for (std::size_t sample = 0, next = 0; sample < samples; ++sample) {
    for (std::uint64_t& birthday : birthdays) {
      std::uint64_t day = 0;
      for (std::size_t digit = 0; digit < digits; ++digit) day = day * sides + stream[next++];
      birthday = day;
    }
    repeats += stats::repeated_spacings(birthdays, days);
  }
  const double mean = static_cast<double>(samples) *
                      stats::spacings_mean(static_cast<double>(size), static_cast<double>(days));
  const double p =
      stats::two_sided(stats::poisson_at_most(repeats, mean), stats::poisson_at_least(repeats, mean));
  findings.push_back({.test = Test::birthday_spacings,
                      .statistic = static_cast<double>(repeats),
                      .p = p,
                      .score = p,
                      .expected = mean});
}

template <class Value>
void add_face_stream_tests(const std::vector<Value>& stream, std::size_t sides, Findings& findings) {
  add_pairs_test(Test::serial_pairs, stream, equal_chances(sides), findings);
  add_coupon_test(stream, sides, findings);
  add_birthday_test(stream, sides, findings);
}

struct Neighbours {
  std::uint64_t repeats = 0;
  std::uint64_t products = 0;  // with that of the last total and the first
};

Neighbours compare_neighbours(const std::vector<std::uint16_t>& totals) {
  Neighbours all{0, std::uint64_t{totals.front()} * totals.back()};
  // A block of fixed length becomes vector arithmetic, and its sums fit in 32 bits.
  constexpr std::size_t block = 32;
  static_assert(block * max_totals * max_totals <= UINT32_MAX);
  const auto add = [&](const std::uint16_t* from, std::size_t pairs) {
    std::uint32_t repeats = 0;
    std::uint32_t products = 0;
    for (std::size_t i = 0; i < pairs; ++i) {
      repeats += from[i] == from[i + 1];
      products += std::uint32_t{from[i]} * from[i + 1];
    }
    all.repeats += repeats;
    all.products += products;
  };
  std::size_t first = 0;
  for (; first + block < totals.size(); first += block) add(&totals[first], block);
  add(&totals[first], totals.size() - 1 - first);
  return all;
}

// Against the log's own shares, so that a loaded die does not seem to repeat itself.
Finding repeats_finding(const Sample& sample, std::uint64_t repeats) {
  const auto& totals = sample.throws.totals;
  const auto n = static_cast<double>(totals.size());
  double alike = 0;
  for (const std::uint64_t count : sample.tally.totals) {
    alike += static_cast<double>(count) * (static_cast<double>(count) - 1);
  }
  return count_finding(Test::repeats, {}, repeats, totals.size() - 1, alike / (n * (n - 1)));
}

Finding autocorrelation_finding(const Sample& sample, std::uint64_t products) {
  const auto& totals = sample.throws.totals;
  const auto n = static_cast<double>(totals.size());
  const auto [mean, variance] = moments(Counts(sample.tally.totals));
  // Any order of the same throws has a mean correlation of -1 / (n - 1).
  const double correlation =
      variance > 0 ? (static_cast<double>(products) / n - mean * mean) / variance + 1 / (n - 1) : 0;
  Finding finding = deviate_finding(Test::autocorrelation, correlation * std::sqrt(n));
  const double reach = stats::normal_95 / std::sqrt(n);
  finding.observed = {correlation, {correlation - reach, correlation + reach}, totals.size()};
  return finding;
}

}  // namespace

void add_serial_tests(const Sample& sample, Findings& findings) {
  const Throws& throws = sample.throws;
  if (throws.size() < least_throws_in_order) return;
  if (sample.dice.count == 1) {
    add_face_stream_tests(throws.totals, sample.dice.sides, findings);
  } else {
    if (sample.has_face_stream()) add_face_stream_tests(throws.faces, sample.dice.sides, findings);
    add_pairs_test(Test::serial_sums, throws.totals, sample.dice.chances, findings);
  }
  const auto [repeats, products] = compare_neighbours(throws.totals);
  findings.push_back(repeats_finding(sample, repeats));
  findings.push_back(autocorrelation_finding(sample, products));
}

}  // namespace oddsmith::dice
