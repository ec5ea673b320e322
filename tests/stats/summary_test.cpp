#include "oddsmith/stats/summary.h"

#include <gtest/gtest.h>

#include <bit>
#include <random>

namespace oddsmith::stats {
namespace {

Summary summary_of(const std::vector<float>& values) {
  Summary summary;
  for (const float value : values) summary.add(value);
  return summary;
}

TEST(Summary, WholeNumbersGetABinEach) {
  const Summary summary = summary_of({2, 4, 4, 4, 5, 5, 7, 9, NAN});
  EXPECT_EQ(summary.mean(), 5);
  EXPECT_DOUBLE_EQ(summary.deviation(), std::sqrt(32.0 / 7));
  EXPECT_EQ(summary.not_finite(), 1U);
  std::vector<std::uint64_t> counts;
  for (const Summary::Bin& bin : summary.histogram()) counts.push_back(bin.count);
  EXPECT_EQ(counts, (std::vector<std::uint64_t>{1, 0, 3, 2, 0, 1, 0, 1}));
  EXPECT_EQ(summary.histogram().front().low, 2);
}

TEST(Summary, IsTheSameHoweverItIsSplit) {
  const std::vector<float> values = {1e-42F, 0.1F, -0.0F, 3e38F, 0.100001F, -3e38F, -7.5F, 1e-42F};
  const Summary whole = summary_of(values);
  EXPECT_NEAR(whole.mean(), (0.200001 - 7.5) / 8, 1e-8);  // A running sum would have lost these to 3e38.
  for (auto cut = values.begin(); cut != values.end(); ++cut) {
    Summary merged = summary_of({cut, values.end()});
    merged.merge(summary_of({values.begin(), cut}));
    EXPECT_TRUE(merged == whole);
  }
}

TEST(Summary, OpensAStateWhoseBinsAreAsWideAsFloatsAreApart) {
  const Summary summary = summary_of({2e7F, 2e7F + 2, 2e7F + 2, 2e7F + 6});
  Summary::State stored = summary.state();
  stored.lowest = std::bit_cast<std::uint32_t>(2e7F);
  stored.highest = std::bit_cast<std::uint32_t>(2e7F + 6);
  stored.bins = {1, 2, 0, 1};
  EXPECT_TRUE(Summary::from_state(stored) == summary);
  EXPECT_TRUE(Summary::from_state(summary.state()) == summary);
}

TEST(Summary, EachBinHoldsTheValuesBetweenItsEdges) {
  std::vector<float> values(500);
  for (std::size_t i = 0; i < values.size(); ++i)
    values[i] = std::sin(static_cast<float>(i)) * static_cast<float>(i) / 99;
  const std::vector<Summary::Bin> bins = summary_of(values).histogram();
  EXPECT_GE(bins.size(), 16U);
  for (const Summary::Bin& bin : bins) {
    EXPECT_EQ(bin.count,
              std::ranges::count_if(values, [&](float x) { return x >= bin.low && x < bin.high; }));
  }
}

TEST(Summary, AddsManyAsItAddsEach) {
  std::mt19937 words(1);
  for (int trial = 0; trial < 3000; ++trial) {
    const int exponent = trial % 300 - 165;
    const float centre = trial % 7 == 0 ? std::ldexp(1.0F, exponent + 25) : 0;
    std::vector<float> values(words() % 700);
    for (float& value : values) {
      const auto whole = static_cast<float>(static_cast<int>(words() % 41) - 20);
      const std::array kinds = {whole, centre + std::ldexp(whole / 3, exponent), whole * 0,
                                std::bit_cast<float>(static_cast<std::uint32_t>(words()))};
      value = kinds.at(trial % 11 < 8 ? trial % 11 / 2 : words() % (trial % 11 - 6));
    }
    const std::size_t first = words() % (values.size() + 1);
    Summary many;
    many.add(std::span(values).first(first));
    many.add(std::span(values).subspan(first));
    ASSERT_EQ(many, summary_of(values)) << trial;
  }
}

}  // namespace
}  // namespace oddsmith::stats
