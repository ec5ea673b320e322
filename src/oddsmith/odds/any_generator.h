// A built-in generator that is chosen at run time. A sampler draws from it what it would from the real one.
#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <string_view>
#include <variant>

namespace oddsmith::odds {

inline constexpr std::string_view default_generator = "xoshiro256**";

template <class Word>
struct WordGenerator {
  using result_type = Word;

  static constexpr Word min() { return 0; }
  static constexpr Word max() { return std::numeric_limits<Word>::max(); }
  Word operator()() const { return next(); }

  std::function<Word()> next;
};

using AnyGenerator = std::variant<WordGenerator<std::uint32_t>, WordGenerator<std::uint64_t>>;

// Throws Error for an unknown name.
AnyGenerator make_generator(std::string_view name, std::uint64_t seed);

}  // namespace oddsmith::odds
