#include "oddsmith/stats/distribution.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <functional>
#include <random>

#include "oddsmith/base/error.h"

namespace oddsmith::stats {
namespace {

std::vector<double> drawn_values(std::size_t count, const std::function<double(std::uint64_t)>& from_word) {
  std::mt19937_64 words(7);
  std::vector<double> values(count);
  for (double& value : values) value = from_word(words());
  return values;
}

double unit_of(std::uint64_t word) { return static_cast<double>(word >> 11) * 0x1p-53; }

Distribution distribution_of(std::span<const double> values) {
  Distribution distribution;
  for (const double value : values) distribution.add(value);
  return distribution;
}

// Returns the error that it states, having checked that against sorting.
double checked_error(std::vector<double> values) {
  const PercentileTable table = distribution_of(values).percentiles().value();
  std::ranges::sort(values);
  for (std::size_t i = 0; const std::size_t percent : {1, 5, 10, 25, 50, 75, 90, 95, 99}) {
    const double truth = values[(values.size() * percent + 99) / 100 - 1];
    EXPECT_LE(std::abs(table.values[i++] - truth), table.error * std::abs(truth)) << percent;
  }
  return table.error;
}

TEST(Distribution, IsExactForWholeNumbersHoweverSpread) {
  EXPECT_EQ(checked_error(drawn_values(1'000'000, [](auto word) { return word % 1'000'000'000; })), 0);
  EXPECT_EQ(checked_error(drawn_values(999, [](auto word) { return 0x1p53 - word % 500; })), 0);
  EXPECT_EQ(checked_error(drawn_values(1000, [](auto word) { return 20.0 - word % 50; })), 0);
  EXPECT_EQ(checked_error({-0.0, 0.0, 3}), 0);
  EXPECT_EQ(checked_error({4}), 0);
}

TEST(Distribution, IsExactForFewDecimals) {
  EXPECT_EQ(checked_error(drawn_values(200'000, [](auto word) { return (word % 60'000 - 99.0) / 10; })), 0);
}

TEST(Distribution, StatesASmallErrorPastItsLimits) {
  for (const auto& values :
       {drawn_values(2'100'000, [](auto word) { return word >> 20; }), drawn_values(300'000, unit_of),
        drawn_values(300'000, [](auto word) { return std::max(0.0, unit_of(word) - 0.3); }),
        drawn_values(300'000,
                     [](auto word) { return std::pow(1e9, unit_of(word)) * (word % 2 ? 1 : -1); })}) {
    const double error = checked_error(values);
    EXPECT_GT(error, 0);
    EXPECT_LT(error, 0.001);
    EXPECT_LE(distribution_of(values).counts().steps.size(), Distribution::most_values);
  }
}

TEST(Distribution, IsTheSameHoweverItIsSplitAndStored) {
  // The whole numbers alone are counted exactly, and the rest alone in finer ranges than all together.
  std::vector<double> values = drawn_values(100'000, [](auto word) { return word % 10'000'000; });
  for (const double value : drawn_values(100'000, unit_of)) values.push_back(value - 0.5);
  const Distribution whole = distribution_of(values);
  for (const std::size_t cut : {0, 1, 50'000, 100'000, 100'001, 190'000}) {
    const Distribution first = distribution_of(std::span(values).first(cut));
    const Distribution rest = distribution_of(std::span(values).subspan(cut));
    Distribution forward(first, first.counts()), backward(rest, rest.counts());
    forward.merge(rest);
    backward.merge(first);
    EXPECT_TRUE(forward == whole && backward == whole) << cut;
  }
}

TEST(Distribution, LeavesOutWhatIsNotFinite) {
  EXPECT_FALSE(distribution_of(std::array<double, 2>{NAN, INFINITY}).percentiles());
  EXPECT_EQ(distribution_of(std::array<double, 3>{NAN, 2, INFINITY}).percentiles()->values.back(), 2);
}

TEST(Distribution, OfASummaryAloneHasPercentilesOnlyIfItsHistogramTellsThem) {
  const auto alone = [](const Summary& summary) { return Distribution(summary); };
  for (const std::vector<double>& values : {std::vector<double>{-3, 0, 0, 28}, {0.3, 0.3}, {}})
    EXPECT_TRUE(alone(distribution_of(values)) == distribution_of(values));
  for (const std::vector<double>& values : {std::vector<double>{0, 32}, {0.5, 20}}) {
    Distribution merged = distribution_of(values);
    merged.merge(alone(merged));
    merged.add(1);
    EXPECT_EQ(merged.count(), 5U);
    EXPECT_FALSE(merged.percentiles());
    EXPECT_FALSE(Distribution(merged, merged.counts()).percentiles());
  }
}

TEST(Distribution, RefusesCountsThatContradictTheSummary) {
  const Distribution sound = distribution_of(std::array<double, 3>{1, 50, 100});
  const std::function<void(Distribution::Counts&)> flaws[] = {
      [](auto& counts) { counts.dropped_bits = 64; },   [](auto& counts) { counts.dropped_bits = 3; },
      [](auto& counts) { ++counts.steps[1].second; },   [](auto& counts) { counts.steps[1].second = 0; },
      [](auto& counts) { counts.steps[2].first *= 2; }, [](auto& counts) { counts.steps[2].first = ~0ULL; },
      [](auto& counts) { counts.steps.pop_back(); }};
  for (const auto& flaw : flaws) {
    Distribution::Counts counts = sound.counts();
    flaw(counts);
    EXPECT_THROW(Distribution(sound, counts), Error);
  }
}

}  // namespace
}  // namespace oddsmith::stats
