// Tests that count how often each value of a few bits occurs.
#include <fmt/format.h>

#include <array>
#include <bit>

#include "oddsmith/battery/checks/checks.h"
#include "oddsmith/battery/kernels.h"

namespace oddsmith::battery {
namespace {

// Counts in 16 bits, so that the cache holds four times as many; an overflow goes to the totals.
class Histogram {
 public:
  explicit Histogram(unsigned bits) : low_(std::size_t{1} << bits), carried_(low_.size()) {}

  void add(std::size_t cell) {
    if (++low_[cell] == 0) [[unlikely]]
      ++carried_[cell];
  }

  std::vector<std::uint64_t> counts() const {
    std::vector<std::uint64_t> all(low_.size());
    for (std::size_t cell = 0; cell < all.size(); ++cell) all[cell] = carried_[cell] << 16 | low_[cell];
    return all;
  }

 private:
  std::vector<std::uint16_t> low_;
  std::vector<std::uint64_t> carried_;
};

// One aligned field of every word in the stream and, if it has two bytes, each of those.
class FieldFrequency : public Probe {
 public:
  explicit FieldFrequency(Window field) : field_(field), histogram_(field.width) {}

  void add(const Sample& sample, KeyBuffer& /*buffer*/) override {
    const std::uint64_t mask = low_mask(field_.width);
    const std::size_t size = sample.shape().word / 8;
    const auto bytes = std::as_bytes(sample.lanes());
    for (std::size_t at = field_.shift / 8; at + 2 <= bytes.size(); at += size) {
      std::uint16_t value = 0;
      std::memcpy(&value, &bytes[at], 2);
      histogram_.add(value & mask);
    }
  }

  Evidence evidence() const override {
    const auto where = [&](unsigned from, unsigned to) {
      return fmt::format("bits {}-{}", field_.shift + from, field_.shift + to - 1);
    };
    const std::vector<std::uint64_t> counts = histogram_.counts();
    Evidence found = even_counts(counts, where(0, field_.width));
    if (field_.width <= 8) return found;
    std::vector<std::uint64_t> low(256);
    std::vector<std::uint64_t> high(counts.size() / 256);
    for (std::size_t cell = 0; cell < counts.size(); ++cell) {
      low[cell % 256] += counts[cell];
      high[cell / 256] += counts[cell];
    }
    found.merge(even_counts(low, where(0, 8)));
    found.merge(even_counts(high, where(8, field_.width)));
    return found;
  }

 private:
  Window field_;
  Histogram histogram_;
};

// Keys of one shape from several windows. The words are laid out once for all of them.
class Patterns : public Probe {
 public:
  Patterns(const Sample& sample, std::vector<Window> windows, unsigned dimensions, std::size_t keys_a_slab)
      : planned_(sample),
        windows_(std::move(windows)),
        dimensions_(dimensions),
        keys_a_slab_(keys_a_slab),
        histograms_(windows_.size(), Histogram(dimensions * windows_.front().width)) {}

  void add(const Sample& sample, KeyBuffer& buffer) override {
    const auto rows = buffer.resize((dimensions_ + 1) * block_size);
    const std::size_t count = sample.ration(keys_a_slab_, sample.words() / dimensions_);
    for_each_block(count, block_size, [&](std::size_t first, std::size_t size) {
      const auto row = [&](unsigned index) { return rows.subspan(index * block_size, size); };
      for (unsigned d = 0; d < dimensions_; ++d)
        sample.read_words(first * dimensions_ + d, dimensions_, row(d));
      const auto keys = row(dimensions_);
      for (std::size_t i = 0; i < windows_.size(); ++i) {
        for (unsigned d = 0; d < dimensions_; ++d)
          append_window(row(d).data(), sample.bits(), windows_[i], d == 0, keys);
        for (const std::uint64_t key : keys) histograms_[i].add(key);
      }
    });
  }

  Evidence evidence() const override {
    Evidence found;
    for (std::size_t i = 0; i < windows_.size(); ++i) {
      found.merge(even_counts(histograms_[i].counts(), planned_.describe({windows_[i], dimensions_})));
    }
    return found;
  }

 private:
  Sample planned_;
  std::vector<Window> windows_;
  unsigned dimensions_;
  std::size_t keys_a_slab_;
  std::vector<Histogram> histograms_;
};

}  // namespace

void plan_byte_frequency(const Sample& sample, Probes& probes) {
  const unsigned width = sample.words() >= least_expected << 16 && sample.shape().word > 8 ? 16 : 8;
  for (unsigned shift = 0; shift < sample.bits(); shift += width) {
    probes.add<FieldFrequency>(Window{shift, std::min(width, sample.bits() - shift)});
  }
}

void plan_patterns(const Sample& sample, Probes& probes) {
  // As many cells as the sample fills, up to `most_bits`, in windows that overlap by half or more.
  const auto add = [&](unsigned dimensions, unsigned most_bits, std::size_t keys_a_slab) {
    const std::size_t keys = sample.ration(keys_a_slab, sample.words() / dimensions);
    const auto filled = static_cast<unsigned>(std::bit_width(keys / least_expected / 2));
    const unsigned key_bits = std::min(most_bits, filled);
    const unsigned width = std::min(sample.bits(), std::max(key_bits / dimensions, 1U));
    if (key_bits < 4) return;
    probes.add<Patterns>(sample, windows(sample.bits(), width, (width + 1) / 2),
                         std::min(dimensions, key_bits), keys_a_slab);
  };
  const std::size_t keys_a_slab = (std::size_t{1} << 22) / std::max(sample.bits(), 8U);
  add(1, 12, 4 * keys_a_slab);
  add(2, 12, 2 * keys_a_slab);
  add(3, 12, 2 * keys_a_slab);
  add(4, 12, keys_a_slab);
  add(6, 12, keys_a_slab / 2);
  add(10, 10, keys_a_slab / 2);
  if (sample.bits() <= 16) add(2, 16, 1 << 21);
}

}  // namespace oddsmith::battery
