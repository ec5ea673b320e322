#include "oddsmith/formula/pick.h"

#include <numeric>

#include "oddsmith/formula/machine.h"
#include "tests/support/each_target.h"

namespace oddsmith::formula {
namespace {

// The two words are a fraction, and a higher one never picks an earlier weight. So this is where a weight
// begins.
double first_fraction_to_reach(const std::vector<float>& weights, std::size_t place) {
  std::uint64_t low = 0, high = 1ULL << 53;
  while (low < high) {
    const std::uint64_t middle = std::midpoint(low, high);
    const std::size_t picked = pick(weights, static_cast<std::uint32_t>(middle >> 21),
                                    [=] { return static_cast<std::uint32_t>(middle << 11); });
    if (picked >= place) {
      high = middle;
    } else {
      low = middle + 1;
    }
  }
  return static_cast<double>(low) * 0x1p-53;
}

TEST(Pick, GivesATinyWeightItsShareWhereverItStands) {
  for (const float tiny : {1e-5F, 5e-8F, 1e-10F, 1e-12F}) {
    for (std::size_t place = 0; place <= 3; ++place) {
      std::vector<float> weights = {0.3F, 1, 0.7F};
      weights.insert(weights.begin() + static_cast<std::ptrdiff_t>(place), tiny);
      const double share =
          first_fraction_to_reach(weights, place + 1) - first_fraction_to_reach(weights, place);
      EXPECT_NEAR(share / (tiny / std::accumulate(weights.begin(), weights.end(), 0.0)), 1, 1e-3)
          << tiny << " at " << place;
    }
  }
}

TEST(Pick, TakesASecondWordOnlyNearATinyWeight) {
  int taken = 0;
  const auto second = [&] { return static_cast<std::uint32_t>(++taken); };
  const std::vector<float> weights = {1, 1e-12F, 1};
  EXPECT_EQ(pick(weights, 1U << 30, second), 0);
  EXPECT_EQ(pick(weights, 3U << 30, second), 2);
  EXPECT_EQ(pick(std::vector<float>{1, 1}, 1U << 31, second), 1);
  EXPECT_EQ(taken, 0);
  pick(weights, 1U << 31, second);
  EXPECT_EQ(taken, 1);
  EXPECT_EQ(pick(std::vector<float>{0, 0}, 5, second), 2);
}

TEST(Pick, TheKernelAgreesAroundEveryEdge) {
  const std::vector<float> weights = {1e-9F, 1, 0, 3e-10F, 1, 1e-8F};
  std::vector<std::uint32_t> words;
  for (const std::uint32_t edge : {0U, 1U << 30, 1U << 31}) {
    for (std::uint32_t offset = -3000U; offset != 3000; ++offset) words.push_back(edge + offset);
  }
  const std::size_t lanes = words.size();
  words.resize(lanes + padding);
  test::on_each_target([&] {
    Graph graph;
    const std::vector<Value> listed(weights.begin(), weights.end());
    graph.add(Op::output_whole, 1,
              {pick(listed, graph.add(Op::input, 0, {}),
                    {graph.add(Op::position, 0, {}), Value::of_word(5), Value::of_word(7)})});
    std::vector<std::uint32_t> picked(words.size());
    Machine().run(assemble(graph), {.seed = 9, .columns = {words.data(), picked.data()}}, lanes);
    for (std::size_t i = 0; i < lanes; ++i)
      ASSERT_EQ(picked[i], pick(weights, words[i], [&] { return simd::item_words(9, i, 5, 7)[0]; })) << i;
    for (const std::uint32_t tiny : {0, 3, 5})
      EXPECT_GT(std::count(picked.begin(), picked.end() - padding, tiny), 0);
  });
}

}  // namespace
}  // namespace oddsmith::formula
