#include "oddsmith/stats/coupon_collector.h"

#include <gmock/gmock.h>

#include <numeric>

namespace oddsmith::stats {
namespace {

// Stephen P. Berry's 5,816 sets from VASSAL's dice.
TEST(CouponCollector, PublishedSets) {
  std::vector<std::uint64_t> lengths = {85,  223, 372, 420, 475, 477, 490, 477, 401, 377, 293, 247,
                                        235, 185, 174, 162, 104, 99,  75,  68,  50,  57,  54,  24,
                                        39,  23,  24,  21,  13,  11,  10,  11,  7,   9,   5,   1,
                                        5,   3,   2,   1,   1,   0,   1,   0,   5};
  const std::vector<double> expected = {
      89.75309,  224.38272, 349.03978, 436.29973, 481.38403, 490.83719, 474.63947, 442.26326, 401.22929,
      356.91274, 312.85229, 271.18876, 233.07425, 199.00003, 169.03892, 143.01511, 120.61831, 101.47771,
      85.20793,  71.43616,  59.81688,  50.03876,  41.82664,  34.94069,  29.17404,  24.34958,  20.31657,
      16.94732,  14.13400,  11.78582,  9.82651,   8.19208,   6.82895,   5.69227,   4.74455,   3.95445,
      3.29581,   2.74680,   2.28920,   1.90779,   1.58991,   1.32499,   1.10419,   0.92019,   4.60124};
  const std::vector<double> chances = coupon_length_chances(6, 50);
  ASSERT_EQ(chances.size(), expected.size());
  for (std::size_t i = 0; i < chances.size(); ++i) EXPECT_NEAR(5816 * chances[i], expected[i], 1e-5);
  const ChiSquare test = chi_square(lengths, chances);
  EXPECT_NEAR(test.statistic, 41.73981, 1e-5);
  EXPECT_EQ(test.df, 44);
  EXPECT_NEAR(test.p(), 0.568965, 1e-6);

  lengths[34] = std::reduce(lengths.begin() + 34, lengths.end());
  lengths.resize(35);
  const ChiSquare pooled = chi_square(lengths, coupon_length_chances(6, 40));
  EXPECT_NEAR(pooled.statistic, 36.341726, 1e-6);
  EXPECT_EQ(pooled.df, 34);
  EXPECT_NEAR(pooled.p(), 0.360093, 1e-6);
}

TEST(CouponCollector, EndsASetWhenItIsWholeOrTooLong) {
  CouponCollector collector(2, 4);
  for (const unsigned value : {0, 1, 1, 1, 0, 0, 0, 0, 0, 1, 0, 1}) collector.add(value);
  EXPECT_THAT(std::vector(collector.lengths().begin(), collector.lengths().end()),
              testing::ElementsAre(2, 1, 1));
  EXPECT_THAT(coupon_length_chances(2, 4), testing::ElementsAre(0.5, 0.25, 0.25));
}

}  // namespace
}  // namespace oddsmith::stats
