// Tests that count how often each value of a few bits occurs.
#include <fmt/format.h>

#include <bit>

#include "oddsmith/battery/checks/checks.h"
#include "oddsmith/battery/histogram.h"
#include "oddsmith/battery/kernels.h"

namespace oddsmith::battery {
namespace {

// Every value in the stream of one aligned field of one or two bytes, and then each byte of it alone.
// Words of one byte are read two at a time, which halves the work.
class FieldFrequency : public Probe {
 public:
  FieldFrequency(const Sample& sample, unsigned shift, unsigned width)
      : shape_(sample.shape()),
        shift_(shift),
        live_(sample.live_mask() >> shift & low_mask(width)),
        step_(std::max(shape_.word, width) / 8),
        histogram_(std::size_t{1} << width) {}

  void add(const Sample& sample, KeyBuffer& /*buffer*/) override {
    const auto bytes = std::as_bytes(sample.lanes());
    if (bytes.size() < shift_ / 8 + 2) return;
    histogram_.add((bytes.size() - shift_ / 8 - 2) / step_ + 1,
                   [first = &bytes[shift_ / 8], step = step_, live = live_](std::size_t i) {
                     std::uint16_t value = 0;
                     std::memcpy(&value, first + i * step, sizeof value);
                     return value & live;
                   });
  }

  Evidence evidence() const override {
    const std::vector<std::uint64_t> counts = histogram_.counts();
    std::vector<std::uint64_t> both;
    std::vector<std::uint64_t> low(live_ % 256 + 1);
    std::vector<std::uint64_t> high(live_ / 256 + 1);
    std::vector<std::uint64_t>& second = shape_.word == 8 && live_ > 255 ? low : high;
    for (std::size_t upper = 0; upper < high.size(); ++upper) {
      for (std::size_t lower = 0; lower < low.size(); ++lower) {
        const std::uint64_t count = both.emplace_back(counts[256 * upper + lower]);
        low[lower] += count;
        second[upper] += count;
      }
    }
    Evidence found = even_counts(low, bits_text(0, 8));
    if (live_ < 256) return found;
    found.merge(even_counts(high, bits_text(8, 16)));
    found.merge(even_counts(both, shape_.word == 8 ? "2 words in a row" : bits_text(0, 16)));
    return found;
  }

 private:
  std::string bits_text(unsigned from, unsigned to) const {
    return fmt::format("bits {}-{}", shift_ + from, std::min(shift_ + to, shape_.bits) - 1);
  }

  Shape shape_;
  unsigned shift_;
  std::size_t live_;
  std::size_t step_;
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
        histograms_(windows_.size(), Histogram(std::size_t{1} << dimensions * windows_.front().width)) {}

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
        histograms_[i].add(size, [keys](std::size_t at) { return keys[at]; });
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
  const unsigned width = sample.words() >= least_expected << 16 ? 16 : 8;
  for (unsigned shift = 0; shift < sample.bits(); shift += width) {
    probes.add<FieldFrequency>(sample, shift, width);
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
  const std::size_t keys_a_slab = (std::size_t{1} << 22) / std::max(sample.bits(), 16U);
  add(1, 12, 4 * keys_a_slab);
  add(2, 12, 2 * keys_a_slab);
  add(3, 12, 2 * keys_a_slab);
  add(4, 12, keys_a_slab);
  add(6, 12, keys_a_slab / 2);
  add(10, 10, keys_a_slab / 2);
}

}  // namespace oddsmith::battery
