// Tests that count ones in every bit position: of the words, of xors of them and of their differences.
// Each derived word takes in one new word of the stream, so under the null all of them are independent and
// uniform, and every count is exactly binomial.
#include <fmt/format.h>

#include <array>

#include "oddsmith/battery/checks/checks.h"
#include "oddsmith/battery/kernels.h"

namespace oddsmith::battery {
namespace {

// The bit, of those that `counted` has, whose count is furthest from half of `trials`.
struct LeaningBit {
  LeaningBit(const BitCounts& ones, std::uint64_t counted, std::uint64_t trials) {
    std::uint64_t furthest = 0;
    for (unsigned at = 0; at < 64 && trials > 0; ++at) {
      if ((counted >> at & 1) == 0) continue;
      ++tries;
      if (const std::uint64_t side = std::max(ones[at], trials - ones[at]); side > furthest) {
        furthest = side;
        bit = at;
      }
    }
    if (tries > 0) p = binomial_p(furthest, trials, 0.5);
  }

  unsigned bit = 0;
  double p = 1;
  double tries = 0;
};

// Counts over 64-bit lanes, each of which may hold several words.
class LaneCounts {
 public:
  explicit LaneCounts(Shape shape) : word_(shape.word) {}

  void add(std::span<const std::uint64_t> lanes) {
    count_ones(lanes, ones_);
    words_ += lanes.size() * (64 / word_);
  }
  std::uint64_t words() const { return words_; }
  BitCounts by_bit() const {
    BitCounts folded{};
    for (unsigned at = 0; at < 64; ++at) folded[at & (word_ - 1)] += ones_[at];
    return folded;
  }

 private:
  unsigned word_;
  BitCounts ones_{};
  std::uint64_t words_ = 0;
};

class BitFrequency : public Probe {
 public:
  explicit BitFrequency(Shape shape) : bits_(shape.bits), counts_(shape) {}

  void add(const Sample& sample, KeyBuffer& /*buffer*/) override { counts_.add(sample.lanes()); }

  Evidence evidence() const override {
    const BitCounts ones = counts_.by_bit();
    const LeaningBit worst(ones, low_mask(bits_), counts_.words());
    Evidence found{worst.p, worst.tries, fmt::format("bit {}", worst.bit)};
    std::uint64_t total = 0;
    for (unsigned bit = 0; bit < bits_; ++bit) total += ones[bit];
    found.merge({binomial_p(total, counts_.words() * bits_, 0.5), 1, "all bits together"});
    return found;
  }

 private:
  unsigned bits_;
  LaneCounts counts_;
};

// Each bit of the stream against the one `distance` bits later.
class BitPairs : public Probe {
 public:
  BitPairs(Shape shape, std::size_t distance, std::size_t lanes_a_slab)
      : shape_(shape), distance_(distance), lanes_a_slab_(lanes_a_slab), counts_(shape) {}

  void add(const Sample& sample, KeyBuffer& /*buffer*/) override {
    const auto lanes = sample.lanes();
    const std::size_t reach = std::min(lanes.size(), distance_ / 64 + 1);
    std::array<std::uint64_t, 2 * block_size> differing;
    for_each_block(sample.ration(lanes_a_slab_, lanes.size() - reach), differing.size(),
                   [&](std::size_t first, std::size_t count) {
                     xor_with_offset(&lanes[first], &lanes[first], distance_, {differing.data(), count});
                     counts_.add({differing.data(), count});
                   });
  }

  Evidence evidence() const override {
    std::uint64_t both_live = 0;
    for (unsigned bit = 0; bit < shape_.bits; ++bit) {
      if (((bit + distance_) & (shape_.word - 1)) < shape_.bits) both_live |= std::uint64_t{1} << bit;
    }
    const LeaningBit worst(counts_.by_bit(), both_live, counts_.words());
    const std::size_t other = worst.bit + distance_;
    return {worst.p, worst.tries,
            fmt::format("bit {} of word n and bit {} of word n+{}", worst.bit, other % shape_.word,
                        other / shape_.word)};
  }

 private:
  Shape shape_;
  std::size_t distance_;
  std::size_t lanes_a_slab_;
  LaneCounts counts_;
};

// Repeated differences of words `stride` apart. In a linear congruence modulo 2^m, the k-th difference at a
// stride of 2^d is a multiple of about 2^(k (d + 2)), so it vanishes, however few of the top bits are shown.
// What is left is rounding error of either sign, whose upper bits all equal their neighbours.
class Differences : public Probe {
 public:
  Differences(unsigned bits, std::size_t stride, unsigned orders, std::size_t words_a_slab)
      : bits_(bits), stride_(stride), words_a_slab_(words_a_slab), unequal_(orders) {}

  void add(const Sample& sample, KeyBuffer& buffer) override {
    const std::size_t orders = unequal_.size();
    if (sample.words() <= orders * stride_) return;
    constexpr std::size_t row_size = block_size / 2;
    const auto table = buffer.resize((orders + 2) * row_size + 1);
    const std::size_t available = sample.words() - orders * stride_;
    const std::size_t words = std::min(available, 128 + sample.ration(words_a_slab_, available));
    for_each_block(words, row_size, [&](std::size_t first, std::size_t count) {
      const auto row = [&](std::size_t index) { return table.subspan(index * row_size, count); };
      for (std::size_t i = 0; i <= orders; ++i) sample.read_words(first + i * stride_, 1, row(i));
      for (std::size_t order = 1; order <= orders; ++order) {
        for (std::size_t i = 0; i + order <= orders; ++i) subtract(row(i + 1).data(), row(i).data(), row(i));
        xor_with_offset(table.data(), table.data(), 1, row(orders + 1));
        count_ones(row(orders + 1), unequal_[order - 1]);
      }
    });
    trials_ += words;
  }

  Evidence evidence() const override {
    Evidence found;
    for (std::size_t order = 1; order <= unequal_.size(); ++order) {
      const LeaningBit worst(unequal_[order - 1], low_mask(bits_ - 1), trials_);
      found.merge({worst.p, worst.tries,
                   fmt::format("bit {} of difference {} of words {} apart", worst.bit + 1, order, stride_)});
    }
    return found;
  }

 private:
  unsigned bits_;
  std::size_t stride_;
  std::size_t words_a_slab_;
  std::vector<BitCounts> unequal_;
  std::uint64_t trials_ = 0;
};

}  // namespace

void plan_bit_frequency(const Sample& sample, Probes& probes) { probes.add<BitFrequency>(sample.shape()); }

void plan_bit_pairs(const Sample& sample, Probes& probes) {
  const Shape shape = sample.shape();
  const std::size_t word = shape.word;
  probes.add<BitPairs>(shape, word, slab_bytes / 8);
  // Any two bits within a few words.
  const std::size_t near = sample.bytes() < 1 << 16 ? 2 * word : std::max<std::size_t>(3 * word, 128);
  for (std::size_t distance = 1; distance < near; ++distance) {
    if (distance % word != 0) probes.add<BitPairs>(shape, distance, 1 << 18);
  }
  // The same bit at every short lag, and at the powers of two at which counters and congruences repeat.
  for (std::size_t lag = 2; lag <= sample.words() / 2; lag += lag < 64 ? 1 : lag) {
    probes.add<BitPairs>(shape, lag * word, lag <= 4 ? 1 << 21 : 1 << 19);
  }
}

void plan_differences(const Sample& sample, Probes& probes) {
  for (std::size_t stride = 1; stride <= sample.words() / 4; stride *= 2) {
    // Rounding error doubles with each order, and must leave the top two bits alone.
    const auto orders =
        static_cast<unsigned>(std::min<std::size_t>({16, sample.bits(), sample.words() / stride - 1}));
    probes.add<Differences>(sample.bits(), stride, orders, 1 << 13);
    if (stride <= 4) probes.add<Differences>(sample.bits(), stride, 3, 1 << 19);
  }
}

}  // namespace oddsmith::battery
