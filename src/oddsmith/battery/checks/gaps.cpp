// The distance from each value back to its last occurrence, which is geometric. Distances are cut off at a
// horizon, so a value that never returns is counted and not waited for.
#include <array>
#include <bit>
#include <cmath>
#include <numeric>

#include "oddsmith/battery/checks/checks.h"
#include "oddsmith/stats/chi_square.h"

namespace oddsmith::battery {
namespace {

// Eight bins for each doubling of the gap: the exponent and first three digits of it as a float.
std::uint32_t gap_bin(std::int32_t gap) {
  return (std::bit_cast<std::uint32_t>(static_cast<float>(gap)) - std::bit_cast<std::uint32_t>(1.0F)) >> 20;
}

double least_gap_in(std::uint32_t bin) {
  return std::ceil(std::bit_cast<float>((bin << 20) + std::bit_cast<std::uint32_t>(1.0F)));
}

class Gaps : public Probe {
 public:
  Gaps(const Sample& sample, const KeyLayout& layout, std::size_t keys_a_slab)
      : where_(sample.describe(layout)),
        layout_(layout),
        keys_a_slab_(keys_a_slab),
        horizon_(4 << layout.key_bits()),
        counts_(gap_bin(horizon_) + 1) {}

  void add(const Sample& sample, KeyBuffer& /*buffer*/) override {
    std::vector<std::int32_t> last_seen(std::size_t{1} << layout_.key_bits(), -horizon_);
    std::array<std::uint64_t, block_size> keys;
    const std::size_t available = sample.keys(layout_);
    const std::size_t count = std::min(available, 2 * horizon_ + sample.ration(keys_a_slab_, available));
    const std::int32_t horizon = horizon_;
    for_each_block(count, block_size, [&](std::size_t first, std::size_t size) {
      sample.read_keys(layout_, first, {keys.data(), size});
      auto now = static_cast<std::int32_t>(first);
      for (const std::uint64_t key : std::span(keys.data(), size)) {
        if (now >= horizon) ++counts_[gap_bin(std::min(now - last_seen[key], horizon))];
        last_seen[key] = now++;
      }
    });
  }

  Evidence evidence() const override {
    const double log_miss = std::log1p(-std::ldexp(1.0, -static_cast<int>(layout_.key_bits())));
    const auto at_least = [&](std::uint32_t bin) {
      return bin < counts_.size() ? std::exp((least_gap_in(bin) - 1) * log_miss) : 0;
    };
    std::vector<double> chances(counts_.size());
    for (std::uint32_t bin = 0; bin < counts_.size(); ++bin) chances[bin] = at_least(bin) - at_least(bin + 1);
    const stats::ChiSquare fit = stats::chi_square(counts_, chances, 2 * least_expected);
    Evidence found = evidence_of(fit, where_);
    // A generator that avoids or favours an immediate repeat shows in one cell only.
    if (const std::uint64_t total = std::reduce(counts_.begin(), counts_.end()); total > 0) {
      found.merge({binomial_p(counts_[0], total, chances[0]), 1, where_ + ", twice in a row"});
    }
    return found;
  }

 private:
  std::string where_;
  KeyLayout layout_;
  std::size_t keys_a_slab_;
  std::int32_t horizon_;
  std::vector<std::uint64_t> counts_;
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
