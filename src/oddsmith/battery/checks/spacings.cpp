// Birthday spacings (Marsaglia; L'Ecuyer and Simard, 2001): sort the keys, and count the gaps between
// neighbours that equal another gap. Points of a lattice have few different gaps.
#include <cmath>
#include <numeric>

#include "oddsmith/battery/checks/checks.h"
#include "oddsmith/stats/birthday_spacings.h"

namespace oddsmith::battery {
namespace {

// With fewer days or birthdays than these, the count is not near enough to Poisson.
constexpr unsigned least_day_bits = 24;
constexpr std::size_t least_birthdays = 128;

class Spacings : public Probe {
 public:
  Spacings(const Sample& sample, const KeyLayout& layout, std::size_t keys_a_slab)
      : where_(sample.describe(layout)), layout_(layout), keys_a_slab_(keys_a_slab) {}

  void add(const Sample& sample, KeyBuffer& buffer) override {
    const unsigned bits = layout_.key_bits();
    const std::size_t available = sample.keys(layout_);
    const std::size_t keys = std::min(available, least_birthdays + sample.ration(keys_a_slab_, available));
    // A year of 2^bits days gets at most the birthdays at which about four repeats are expected.
    for_each_block(keys, std::size_t{1} << (bits + 4) / 3, [&](std::size_t first, std::size_t count) {
      if (count < least_birthdays) return;
      const auto days = buffer.resize(count);
      sample.read_keys(layout_, first, days);
      buffer.sort(bits);
      const std::uint64_t round_the_year = (days.front() - days.back()) & low_mask(bits);
      std::adjacent_difference(days.begin(), days.end(), days.begin());
      days.front() = round_the_year;
      repeats_ += buffer.count_repeats(count);
      expected_ += stats::spacings_mean(static_cast<double>(count), std::ldexp(1.0, static_cast<int>(bits)));
    });
  }

  Evidence evidence() const override {
    return expected_ > 0 ? Evidence{poisson_p(repeats_, expected_), 1, where_} : Evidence{};
  }

 private:
  std::string where_;
  KeyLayout layout_;
  std::size_t keys_a_slab_;
  std::uint64_t repeats_ = 0;
  double expected_ = 0;
};

void add_spacings(const Sample& sample, const KeyLayout& layout, std::size_t keys_a_slab, Probes& probes) {
  if (layout.key_bits() >= least_day_bits && sample.keys(layout) >= least_birthdays) {
    probes.add<Spacings>(sample, layout, keys_a_slab);
  }
}

}  // namespace

void plan_spacings(const Sample& sample, Probes& probes) {
  const unsigned bits = sample.bits();
  // Years of 2^64 days show any lattice that the birthdays are enough for; shorter ones a coarse unevenness.
  for (unsigned dimensions = 1; dimensions <= 8; ++dimensions) {
    const std::vector<Window> ends = end_windows(bits, 64 / dimensions);
    for (const Window window : ends) {
      add_spacings(sample, {window, dimensions}, dimensions <= 3 ? 1 << 17 : 1 << 15, probes);
    }
    const unsigned width = (31 + dimensions) / dimensions;
    if (width >= bits) continue;
    for (const Window window : windows(bits, width, std::max(width / 2, 4U))) {
      add_spacings(sample, {window, dimensions}, dimensions == 1 ? 1 << 16 : 1 << 13, probes);
    }
  }
  // A flaw in one bit shows only in keys that are made of that bit alone.
  for (const Window window : windows(bits, 1, 1))
    add_spacings(sample, {window, 32}, (1 << 16) / std::max(bits, 16U), probes);
}

void plan_decimated_spacings(const Sample& sample, Probes& probes) {
  const unsigned width = std::min(sample.bits(), 4U);
  for (const std::size_t stride : {8, 64, 512, 4096}) {
    for (const Window window : windows(sample.bits(), width, 4)) {
      add_spacings(sample, {window, 32 / width, stride}, 1 << 10, probes);
    }
  }
}

}  // namespace oddsmith::battery
