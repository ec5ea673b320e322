#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace oddsmith::test {

// Gives the words that a test chose, and throws if asked for more.
template <std::uint64_t lowest = 0, std::uint64_t highest = UINT64_MAX>
class ScriptedGenerator {
 public:
  using result_type = std::uint64_t;

  explicit ScriptedGenerator(std::vector<std::uint64_t> words) : words_(std::move(words)) {}

  static constexpr result_type min() { return lowest; }
  static constexpr result_type max() { return highest; }
  result_type operator()() { return words_.at(used_++); }

  std::size_t unused() const { return words_.size() - used_; }

 private:
  std::vector<std::uint64_t> words_;
  std::size_t used_ = 0;
};

}  // namespace oddsmith::test
