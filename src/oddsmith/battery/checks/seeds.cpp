// Streams from consecutive seeds, dealt into one stream a word at a time, so that a likeness between them
// becomes a dependence between neighbouring words.
#include <fmt/format.h>

#include "oddsmith/battery/checks/checks.h"

namespace oddsmith::battery {
namespace {

constexpr std::size_t most_seeds = 2048;

// What a game would see: whether the same draw comes out alike under neighbouring seeds.
void plan_same_draws(const Sample& sample, Probes& probes) {
  plan_bit_frequency(sample, probes);
  plan_patterns(sample, probes);
  plan_repeated_words(sample, probes);
}

void plan_any_likeness(const Sample& sample, Probes& probes) {
  plan_same_draws(sample, probes);
  plan_bit_pairs(sample, probes);
}

Evidence compare_streams(const Source& source, std::uint64_t first_seed, std::size_t seeds,
                         std::size_t words_each, const Plan& plan) {
  const std::size_t size = source.shape.word / 8;
  std::vector<std::uint64_t> lanes(seeds * words_each * size / 8);
  const auto dealt = std::as_writable_bytes(std::span(lanes));
  std::vector<std::byte> stream(words_each * size);
  for (std::size_t i = 0; i < seeds; ++i) {
    source.with_seed(first_seed + i).read(stream);
    for (std::size_t at = 0; at < words_each; ++at)
      std::memcpy(&dealt[(at * seeds + i) * size], &stream[at * size], size);
  }
  Evidence found = examine({lanes.data(), dealt.size(), source.shape}, plan);
  found.where = fmt::format("{} seeds from {} in turn: {}", seeds, first_seed, found.where);
  return found;
}

}  // namespace

// The first few words of many seeds, and many words of a few.
void plan_consecutive_seeds(const Source& source, std::uint64_t seed, const Sample& sample, Probes& probes) {
  const std::uint64_t first = seed * 2 * most_seeds;  // so that runs under different seeds are independent
  probes.add_search(sample, [&source, first](const Sample&) {
    return compare_streams(source, first, most_seeds, 4, plan_same_draws);
  });
  probes.add_search(sample, [&source, first](const Sample&) {
    return compare_streams(source, first + most_seeds, 4, 16384, plan_any_likeness);
  });
}

}  // namespace oddsmith::battery
