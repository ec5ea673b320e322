// The distance from each value back to its last occurrence, which is geometric. Distances are cut off at a
// horizon, so a value that never returns is counted and not waited for.
#include <fmt/format.h>

#include <array>
#include <bit>
#include <cmath>
#include <numeric>
#include <utility>

#include "oddsmith/battery/checks/checks.h"
#include "oddsmith/battery/histogram.h"
#include "oddsmith/stats/chi_square.h"

namespace oddsmith::battery {
namespace {

// Sums over eight bins for each doubling of the gap, in which a smooth drift shows best.
template <class Number>
std::vector<Number> coarse_bins(const std::vector<Number>& by_gap) {
  std::vector<Number> bins;
  for (std::size_t gap = 1; gap <= by_gap.size();) {
    const std::size_t next = std::min(gap + std::bit_floor(gap / 8 | 1), by_gap.size() + 1);
    bins.push_back(std::accumulate(&by_gap[gap - 1], by_gap.data() + next - 1, Number{0}));
    gap = next;
  }
  return bins;
}

class Gaps : public Probe {
 public:
  Gaps(const Sample& sample, const KeyLayout& layout, std::size_t keys_a_slab)
      : where_(sample.describe(layout)),
        layout_(layout),
        keys_a_slab_(keys_a_slab),
        horizon_(std::size_t{4} << layout.key_bits()),
        gaps_(horizon_) {}

  void add(const Sample& sample, KeyBuffer& /*buffer*/) override {
    const auto horizon = static_cast<std::int32_t>(horizon_);
    std::vector<std::int32_t> last_seen(std::size_t{1} << layout_.key_bits(), -horizon);
    std::array<std::uint64_t, block_size> keys;
    const std::size_t available = sample.keys(layout_);
    const std::size_t count = std::min(available, 2 * horizon_ + sample.ration(keys_a_slab_, available));
    for_each_block(count, block_size, [&](std::size_t first, std::size_t size) {
      sample.read_keys(layout_, first, {keys.data(), size});
      auto now = static_cast<std::int32_t>(first);
      for (std::uint64_t& key : std::span(keys.data(), size)) {
        const std::int32_t before = std::exchange(last_seen[key], now);
        key = std::min(now++ - before, horizon) - 1;
      }
      const std::size_t early = std::min(size, horizon_ - std::min(first, horizon_));
      gaps_.add(size - early, [gaps = keys.data() + early](std::size_t i) { return gaps[i]; });
    });
  }

  Evidence evidence() const override {
    const std::vector<std::uint64_t> counts = gaps_.counts();
    const double hit = std::ldexp(1.0, -static_cast<int>(layout_.key_bits()));
    std::vector<double> chances(horizon_);
    double no_sooner = 1;
    for (double& chance : std::span(chances).first(horizon_ - 1)) {
      chance = no_sooner * hit;
      no_sooner *= 1 - hit;
    }
    chances.back() = no_sooner;
    Evidence found =
        evidence_of(stats::chi_square(coarse_bins(counts), coarse_bins(chances), 2 * least_expected), where_);
    const std::uint64_t total = std::reduce(counts.begin(), counts.end());
    if (total == 0) return found;
    // A generator that avoids or favours an immediate repeat shows in one cell only.
    found.merge({binomial_p(counts[0], total, hit), 1, where_ + ", twice in a row"});
    // A hashed counter favours the few gaps after which the counter is nearly the same.
    std::size_t oddest = 0;
    double furthest = 0;
    for (std::size_t i = 0; i < horizon_; ++i) {
      const double expected = static_cast<double>(total) * chances[i];
      const double excess = static_cast<double>(counts[i]) - expected;
      if (excess * excess > furthest * (expected + least_expected)) {
        furthest = excess * excess / (expected + least_expected);
        oddest = i;
      }
    }
    found.merge(
        {stats::best_of(binomial_p(counts[oddest], total, chances[oddest]), static_cast<double>(horizon_)), 1,
         fmt::format("{}, a gap of {}", where_, oddest + 1)});
    return found;
  }

 private:
  std::string where_;
  KeyLayout layout_;
  std::size_t keys_a_slab_;
  std::size_t horizon_;
  Histogram gaps_;  // of 1, 2, ..., and the horizon or more
};

}  // namespace

void plan_gaps(const Sample& sample, Probes& probes) {
  const std::vector<Window> bytes = windows(sample.bits(), 8, 8);
  // Narrow words are joined: among few values, one gap says too much about the next for Pearson's test.
  for (const Window window : bytes)
    probes.add<Gaps>(sample, KeyLayout{window, 8 / window.width}, (1 << 20) / bytes.size());
  const std::vector<Window> wide = windows(sample.bits(), 16, 16);
  for (const Window window : wide) {
    const KeyLayout layout{window, 16 / window.width};
    if (sample.keys(layout) >= std::size_t{16} << layout.key_bits()) {
      probes.add<Gaps>(sample, layout, (1 << 23) / wide.size());
    }
  }
}

}  // namespace oddsmith::battery
