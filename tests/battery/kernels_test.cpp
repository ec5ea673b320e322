#include "oddsmith/battery/kernels.h"

#include <gtest/gtest.h>

#include <bit>

#include "oddsmith/simd/targets.h"
#include "tests/battery/streams.h"

namespace oddsmith::battery {
namespace {

class Kernels : public testing::TestWithParam<std::string> {
  void SetUp() override { simd::select_target(GetParam()); }
  void TearDown() override { simd::select_target("auto"); }
};

INSTANTIATE_TEST_SUITE_P(Targets, Kernels, testing::ValuesIn(simd::available_targets()),
                         [](const auto& target) { return target.param; });

unsigned bit_at(const std::vector<std::uint64_t>& words, std::size_t index) {
  return words[index / 64] >> index % 64 & 1;
}

// Massey's algorithm as he gave it.
std::size_t textbook_complexity(const std::vector<std::uint64_t>& bits, std::size_t length) {
  std::vector<unsigned> current(length + 1);
  current[0] = 1;
  std::vector<unsigned> earlier = current;
  std::size_t complexity = 0;
  for (std::size_t step = 0, since = 1; step < length; ++step, ++since) {
    unsigned discrepancy = 0;
    for (std::size_t i = 0; i <= complexity; ++i) discrepancy ^= current[i] & bit_at(bits, step - i);
    if (discrepancy == 0) continue;
    const std::vector<unsigned> before = current;
    for (std::size_t i = since; i <= length; ++i) current[i] ^= earlier[i - since];
    if (2 * complexity > step) continue;
    complexity = step + 1 - complexity;
    earlier = before;
    since = 0;
  }
  return complexity;
}

TEST_P(Kernels, CountEveryBitPosition) {
  for (const std::size_t size : {0, 1, 127, 128, 4100}) {
    for (const std::size_t distance : {1, 63, 64, 150}) {
      const auto words = random_words(size + 3);
      BitCounts ones{}, unequal{}, expected_ones{}, expected_unequal{};
      for (std::size_t i = 0; i < 64 * size; ++i) {
        expected_ones[i % 64] += bit_at(words, i);
        expected_unequal[i % 64] += bit_at(words, i) ^ bit_at(words, i + distance);
      }
      count_ones({words.data(), size}, ones);
      count_unequal({words.data(), size}, distance, unequal);
      EXPECT_EQ(ones, expected_ones) << size;
      EXPECT_EQ(unequal, expected_unequal) << size << " words, " << distance << " apart";
    }
  }
}

TEST_P(Kernels, CountersDoNotOverflowOnAllOnes) {
  BitCounts ones{};
  count_ones(std::vector<std::uint64_t>(20'000, ~0ULL), ones);
  for (const std::uint64_t count : ones) EXPECT_EQ(count, 20'000);
}

TEST_P(Kernels, CountEqualWords) {
  const auto words = random_words(21);
  auto others = words;
  for (const std::size_t at : {0, 7, 20}) others[at] ^= 1ULL << 3 * at;
  EXPECT_EQ(count_equal(words, others.data()), 18);
}

TEST_P(Kernels, WeighEachField) {
  auto words = random_words(21);
  words[0] = ~0ULL;
  std::vector<std::uint64_t> weights(words.size());
  for (const std::uint64_t mask : {~0ULL, 0x7FFF7FFF7FFF7FFFULL}) {
    for (const unsigned field : {8, 16, 32, 64}) {
      weigh_fields(words.data(), mask, field, weights);
      for (std::size_t at = 0; at < 64 * words.size(); at += field) {
        ASSERT_EQ(weights[at / 64] >> at % 64 & low_mask(field),
                  std::popcount((words[at / 64] & mask) >> at % 64 & low_mask(field)));
      }
    }
  }
}

TEST_P(Kernels, KeysJoinWindowsThatWrapRoundTheLiveBits) {
  const auto lanes = random_words(2000);
  for (const Shape shape : {Shape{8, 7}, {16, 15}, {32, 31}, {64, 64}}) {
    const Sample sample(lanes.data(), 8 * lanes.size(), shape);
    for (const KeyLayout layout : {KeyLayout{{0, shape.bits}}, {{shape.bits - 2, 5}, 3, 2}}) {
      std::vector<std::uint64_t> keys(301);
      sample.read_keys(layout, 4, keys);
      for (std::size_t i = 0; i < keys.size(); ++i) {
        std::uint64_t expected = 0;
        for (unsigned d = 0; d < layout.dimensions; ++d) {
          const std::size_t word = ((4 + i) * layout.dimensions + d) * layout.stride;
          for (unsigned bit = layout.window.width; bit-- > 0;) {
            expected =
                2 * expected + bit_at(lanes, word * shape.word + (layout.window.shift + bit) % shape.bits);
          }
        }
        ASSERT_EQ(keys[i], expected) << sample.describe(layout);
      }
    }
  }
}

TEST_P(Kernels, LinearComplexityIsMasseys) {
  for (std::size_t length = 1; length < 1200; length += 1 + length / 5) {
    auto bits = random_words(length / 64 + 1, length);
    EXPECT_EQ(linear_complexity(bits, length), textbook_complexity(bits, length)) << length;
    std::fill(bits.begin(), bits.begin() + bits.size() / 2, 0);
    EXPECT_EQ(linear_complexity(bits, length), textbook_complexity(bits, length)) << length;
  }
  EXPECT_EQ(linear_complexity(std::vector<std::uint64_t>(20), 1280), 0);
  EXPECT_EQ(linear_complexity(std::vector<std::uint64_t>(20, 0x5555555555555555), 1280), 2);
}

TEST_P(Kernels, RankSurvivesAddingRowsToEachOther) {
  Sfc64 random(1);
  for (const std::size_t row_words : {1, 3, 9}) {
    const std::size_t side = 64 * row_words;
    const std::size_t rank = side - 5 * row_words;
    std::vector<std::uint64_t> matrix(side * row_words);
    for (std::size_t row = 0; row < rank; ++row) {
      const std::size_t column = side - 1 - row;
      matrix[row * row_words + column / 64] = (random() | 1) << column % 64;
    }
    for (std::size_t i = 0; i < 20 * side; ++i) {
      const std::size_t to = random() % side;
      const std::size_t from = (to + 1 + random() % (side - 1)) % side;
      for (std::size_t w = 0; w < row_words; ++w) matrix[to * row_words + w] ^= matrix[from * row_words + w];
    }
    EXPECT_EQ(binary_rank(matrix, row_words), rank);
  }
}

}  // namespace
}  // namespace oddsmith::battery
