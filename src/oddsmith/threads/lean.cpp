#include "oddsmith/threads/lean.h"

#include <algorithm>
#include <bit>
#include <numeric>

namespace oddsmith::threads {

void Lean::begin_step(double strength) {
  strength_ = strength;
  odds_ = 1;
  draws_ = 0;
}

std::uint64_t Lean::below(std::uint64_t count) {
  const std::uint64_t word = random_();
  return ((word >> 32) * count + ((word & UINT32_MAX) * count >> 32)) >> 32;
}

double Lean::next_share() {
  most_draws_ = std::max(most_draws_, ++draws_);
  return strength_ / most_draws_;
}

std::optional<std::size_t> Lean::other_branch(std::span<const float> weights, std::size_t drawn) {
  const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
  const auto is_unlikely = [total](float weight) { return weight > 0 && weight < unlikely * total; };
  const auto count = static_cast<std::uint64_t>(std::ranges::count_if(weights, is_unlikely));
  if (count == 0 || drawn >= weights.size()) return std::nullopt;
  const double share = next_share();
  std::optional<std::size_t> other;
  if (unit() < share) {
    other = 0;
    for (std::uint64_t skipped = below(count); !is_unlikely(weights[*other]) || skipped-- > 0;) ++*other;
  }
  const float weight = weights[other.value_or(drawn)];
  odds_ /= 1 - share + (is_unlikely(weight) ? share * total / (static_cast<double>(count) * weight) : 0);
  return other;
}

// It picks an end and a power of two, and then draws evenly among that many numbers from the end.
std::uint64_t Lean::towards_ends(std::uint64_t count, std::uint64_t drawn) {
  if (static_cast<double>(count) * unlikely <= 1) return drawn;
  const double share = next_share();
  const auto powers = static_cast<int>(std::bit_width(count / 16));
  if (unit() < share) {
    drawn = below(std::uint64_t{1} << below(powers));
    if (below(2) == 1) drawn = count - 1 - drawn;
  }
  const auto least = static_cast<int>(std::bit_width(std::min(drawn, count - 1 - drawn)));
  const auto one_in = [](int power) { return 1 / static_cast<double>(std::uint64_t{1} << power); };
  const double chance = least < powers ? (one_in(least) - one_in(powers)) / powers : 0;
  odds_ /= 1 - share + share * chance * static_cast<double>(count);
  return drawn;
}

}  // namespace oddsmith::threads
