// The four classic tests, on dice thrown in the two ways that games throw them.
#include <fmt/format.h>

#include <array>

#include "oddsmith/battery/checks/checks.h"
#include "oddsmith/stats/birthday_spacings.h"
#include "oddsmith/stats/coupon_collector.h"
#include "oddsmith/stats/serial_pairs.h"

namespace oddsmith::battery {
namespace {

enum class Throwing { by_scaling, by_remainder };

// Throws dice with up to 32 of a word's bits, or with several words if each has under 8. Values that would
// favour some faces are passed over, so fair bits give exactly fair dice.
template <unsigned Faces>
class DiceProbe : public Probe {
 public:
  explicit DiceProbe(Throwing throwing) : throwing_(throwing) {}

  void add(const Sample& sample, KeyBuffer& /*buffer*/) final {
    const std::vector<Window> ends = end_windows(sample.bits(), 32);
    const KeyLayout layout{throwing_ == Throwing::by_scaling ? ends.front() : ends.back(),
                           7 / sample.bits() + 1};
    const unsigned bits = layout.key_bits();
    const std::uint64_t excess = (std::uint64_t{1} << bits) % Faces;
    std::array<std::uint64_t, block_size> values;
    std::array<std::uint8_t, block_size> throws;
    const std::size_t keys = sample.keys(layout);
    for_each_block(std::min(keys, 8192 + sample.ration(1 << 17, keys)), block_size,
                   [&](std::size_t first, std::size_t count) {
                     sample.read_keys(layout, first, {values.data(), count});
                     std::size_t thrown = 0;
                     for (const std::uint64_t value : std::span(values.data(), count)) {
                       const bool scaled = throwing_ == Throwing::by_scaling;
                       throws[thrown] =
                           static_cast<std::uint8_t>(scaled ? value * Faces >> bits : value % Faces);
                       thrown += (scaled ? value * Faces & low_mask(bits) : value) >= excess ? 1 : 0;
                     }
                     add_throws({throws.data(), thrown});
                   });
  }

 protected:
  virtual void add_throws(std::span<const std::uint8_t> throws) = 0;

  std::string die() const {
    return fmt::format("d{} by {}", Faces, throwing_ == Throwing::by_scaling ? "scaling" : "remainder");
  }
  Evidence fit(const stats::ChiSquare& test) const { return evidence_of(test, die()); }

 private:
  Throwing throwing_;
};

template <unsigned Faces>
class FaceFrequency : public DiceProbe<Faces> {
 public:
  using DiceProbe<Faces>::DiceProbe;
  Evidence evidence() const override { return this->fit(stats::uniform_chi_square(counts_)); }

 private:
  void add_throws(std::span<const std::uint8_t> throws) override {
    for (const unsigned face : throws) ++counts_[face];
  }

  std::array<std::uint64_t, Faces> counts_{};
};

class ThrowPairs : public DiceProbe<6> {
 public:
  using DiceProbe::DiceProbe;
  Evidence evidence() const override { return fit(stats::serial_pairs(pairs_, 6).first_difference); }

 private:
  void add_throws(std::span<const std::uint8_t> throws) override {
    for (const unsigned face : throws) {
      if (last_ < 6) ++pairs_[6 * last_ + face];
      last_ = face;
    }
  }

  std::array<std::uint64_t, 36> pairs_{};
  unsigned last_ = 6;
};

class FullSets : public DiceProbe<6> {
 public:
  using DiceProbe::DiceProbe;
  Evidence evidence() const override { return fit(collector_.test(2 * least_expected)); }

 private:
  void add_throws(std::span<const std::uint8_t> throws) override {
    for (const unsigned face : throws) collector_.add(face);
  }

  stats::CouponCollector collector_{6, 50};
};

// Seven throws make a birthday, and 130 birthdays a year.
class ThrowSpacings : public DiceProbe<6> {
 public:
  using DiceProbe::DiceProbe;

  Evidence evidence() const override {
    if (years_ == 0) return {};
    return {poisson_p(repeats_, static_cast<double>(years_) * stats::spacings_mean(birthdays, days)), 1,
            die()};
  }

 private:
  static constexpr std::size_t birthdays = 130;
  static constexpr std::uint64_t days = 6 * 6 * 6 * 6 * 6 * 6 * 6;
  // The mean is known to a part in a thousand, which more years than this would begin to show.
  static constexpr std::uint64_t most_years = 10'000;

  void add_throws(std::span<const std::uint8_t> throws) override {
    if (years_ >= most_years) return;
    for (const unsigned face : throws) {
      year_[thrown_ / 7] = 6 * year_[thrown_ / 7] + face;
      if (++thrown_ < 7 * birthdays) continue;
      repeats_ += stats::repeated_spacings(year_, days);
      ++years_;
      year_ = {};
      thrown_ = 0;
    }
  }

  std::array<std::uint64_t, birthdays> year_{};
  std::size_t thrown_ = 0;
  std::uint64_t years_ = 0;
  std::uint64_t repeats_ = 0;
};

template <class Kind>
void throw_both_ways(Probes& probes) {
  probes.add<Kind>(Throwing::by_scaling);
  probes.add<Kind>(Throwing::by_remainder);
}

}  // namespace

void plan_dice_frequency(const Sample& /*sample*/, Probes& probes) {
  throw_both_ways<FaceFrequency<6>>(probes);
  throw_both_ways<FaceFrequency<20>>(probes);
}

void plan_serial_pairs(const Sample& /*sample*/, Probes& probes) { throw_both_ways<ThrowPairs>(probes); }

void plan_coupon_collector(const Sample& /*sample*/, Probes& probes) { throw_both_ways<FullSets>(probes); }

void plan_dice_spacings(const Sample& /*sample*/, Probes& probes) { throw_both_ways<ThrowSpacings>(probes); }

}  // namespace oddsmith::battery
