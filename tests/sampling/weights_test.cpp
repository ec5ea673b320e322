#include <gmock/gmock.h>

#include "oddsmith/sampling/sampling.h"
#include "tests/support/scripted_generator.h"

namespace oddsmith::sampling {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;
using testing::HasSubstr;

TEST(Temperature, IsRightFromZeroToInfinity) {
  EXPECT_THAT(*probabilities({0, 1, 2}), ElementsAre(0, 1.0 / 3, 2.0 / 3));
  EXPECT_THAT(*probabilities({0, 1, 2}, HUGE_VAL), ElementsAre(0, 0.5, 0.5));
  EXPECT_THAT(*probabilities({1, 100}, 1e-308), ElementsAre(0, 1));
  EXPECT_THAT(*probabilities({3, 3, 1}, 0), ElementsAre(0.5, 0.5, 0));
  EXPECT_THAT(*probabilities({3, 3, 1}, 1e-310), ElementsAre(0.5, 0.5, 0));
  EXPECT_THAT(*probabilities({1e-200, 1e200}, 1000),
              ElementsAre(DoubleNear(0.284747, 1e-6), DoubleNear(0.715253, 1e-6)));
  EXPECT_THAT(*probabilities({1, 9}, 2), ElementsAre(DoubleNear(0.25, 1e-15), DoubleNear(0.75, 1e-15)));
  EXPECT_THAT(Weighted::make({1}, -2).error().message(), HasSubstr("temperature -2"));
  EXPECT_THAT(Weighted::make({1}, NAN).error().message(), HasSubstr("temperature nan"));
}

template <class Sampler>
class EveryWeightedSampler : public testing::Test {
 protected:
  static std::size_t draw_with(const Weights& weights, std::uint64_t word) {
    test::ScriptedGenerator<> generator({word});
    return Sampler::make(weights)->draw(generator);
  }

  // Walks the generator's whole range in even steps.
  static void expect_shares(const Weights& weights, const std::vector<double>& expected) {
    constexpr int steps = 20011;
    const Sampler sampler = *Sampler::make(weights);
    std::vector<double> shares(expected.size());
    for (std::uint64_t step = 0; step < steps; ++step) {
      test::ScriptedGenerator<> generator({UINT64_MAX / steps * step});
      shares.at(Sampler(sampler).draw(generator)) += 1.0 / steps;
    }
    EXPECT_THAT(shares, testing::Pointwise(DoubleNear(3e-4), expected));
  }
};
using WeightedSamplers = testing::Types<Weighted, DynamicWeighted, Urn>;
TYPED_TEST_SUITE(EveryWeightedSampler, WeightedSamplers);

TYPED_TEST(EveryWeightedSampler, IsRightAtTheGeneratorsEnds) {
  EXPECT_EQ(this->draw_with({0, 1}, 0), 1);
  EXPECT_EQ(this->draw_with({1, 0}, UINT64_MAX), 0);
  EXPECT_EQ(this->draw_with({0.4, 0.8, 0.3}, UINT64_MAX), 2);
  EXPECT_EQ(this->draw_with({5}, UINT64_MAX), 0);
}

TYPED_TEST(EveryWeightedSampler, SharesTheRangeByWeight) {
  this->expect_shares({1, 0, 12, 3, 4}, {0.05, 0, 0.6, 0.15, 0.2});
  this->expect_shares({1e308, 1e308}, {0.5, 0.5});
  this->expect_shares({5e-324, 5e-324}, {0.5, 0.5});
  this->expect_shares(std::vector<std::uint64_t>{UINT64_MAX, UINT64_MAX}, {0.5, 0.5});
}

TYPED_TEST(EveryWeightedSampler, NamesABadValue) {
  EXPECT_EQ(TypeParam::make({}).error().message(), "there are no items");
  EXPECT_EQ(TypeParam::make({0, 0}).error().message(), "every weight is 0");
  EXPECT_EQ(TypeParam::make({1, -3}).error().message(), "item 1: the weight -3 is negative");
  EXPECT_THAT(TypeParam::make({NAN}).error().message(), HasSubstr("nan"));
  EXPECT_THAT(TypeParam::make({HUGE_VAL}).error().message(), HasSubstr("inf"));
}

TEST(DynamicWeighted, IsUnchangedByARefusedUpdate) {
  auto sampler = *DynamicWeighted::make({0, 2});
  const auto before = sampler.state();
  for (const double weight : {-1.0, 0.0, HUGE_VAL, std::nan("")}) EXPECT_TRUE(sampler.set_weight(1, weight));
  EXPECT_TRUE(sampler.set_weight(2, 1));
  EXPECT_EQ(sampler.state(), before);
  EXPECT_EQ(sampler.total(), 2);
}

TEST(DynamicWeighted, DoesNotDriftInAMillionUpdates) {
  auto sampler = *DynamicWeighted::make(std::vector<int>(10, 1));
  SplitMix64 random(1);
  for (int update = 0; update < 1'000'000; ++update) {
    const double weight =
        std::ldexp(1 + unit_double(random), static_cast<int>(uniform_between(random, -1000, 1023)));
    ASSERT_FALSE(sampler.set_weight(uniform_below(random, 10), weight));
  }
  for (std::size_t item = 0; item < 10; ++item) ASSERT_FALSE(sampler.set_weight(item, item + 1.0));
  EXPECT_EQ(sampler.total(), 55);
}

}  // namespace
}  // namespace oddsmith::sampling
