// Streams for the battery's tests.
#pragma once

#include <algorithm>
#include <functional>
#include <string_view>
#include <vector>

#include "oddsmith/battery/battery.h"
#include "oddsmith/random/sfc64.h"

namespace oddsmith::battery {

using Draw = std::function<std::uint64_t()>;

inline constexpr std::uint64_t kib = 1 << 10;
inline constexpr std::uint64_t mib = 1 << 20;

// Dead bits are passed on as they come. The stream ends after `bytes`.
inline Source stream_of(Shape shape, Draw draw, std::uint64_t bytes = UINT64_MAX) {
  return {shape, [size = shape.word / 8, next = std::move(draw), bytes](std::span<std::byte> out) mutable {
            const std::size_t count = std::min<std::uint64_t>(out.size(), bytes);
            for (std::size_t at = 0; at < count; at += size) {
              const std::uint64_t word = next();
              for (std::size_t i = 0; i < size; ++i) out[at + i] = static_cast<std::byte>(word >> 8 * i);
            }
            bytes -= count;
            return count;
          }};
}

inline std::vector<std::uint64_t> random_words(std::size_t count, std::uint64_t seed = 1) {
  std::vector<std::uint64_t> words(count);
  std::ranges::generate(words, Sfc64(seed));
  return words;
}

// 1 if the test did not run.
inline double adjusted_p(const Result& result, std::string_view name) {
  const auto found = std::ranges::find(result.tests, name, &TestResult::name);
  return found == result.tests.end() ? 1 : found->p_adjusted;
}

}  // namespace oddsmith::battery
