// Byte strings, numbered in the order they were first added, in little more memory than their bytes.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace oddsmith::threads {

class StateSet {
 public:
  static std::uint32_t hash_of(std::string_view key);

  // Returns its number, old or new.
  std::uint32_t add(std::string_view key, std::uint32_t hash);
  // Any number of threads may look at once, while none adds.
  std::optional<std::uint32_t> find(std::string_view key, std::uint32_t hash) const;
  // Starts to fetch what add() will look at.
  void prefetch(std::uint32_t hash) const {
    __builtin_prefetch(slots_.data() + (hash & (slots_.size() - 1)));
  }

  std::string_view operator[](std::size_t number) const { return keys_[number]; }
  std::size_t size() const { return keys_.size(); }
  std::size_t bytes() const { return bytes_; }

 private:
  static constexpr std::uint32_t vacant = ~0U;
  struct Slot {
    std::uint32_t hash = 0, number = vacant;
  };

  // The slot that has the key, or the vacant one where it belongs.
  std::size_t place_of(std::string_view key, std::uint32_t hash) const;
  std::string_view stored(std::string_view key);
  void grow();

  std::vector<std::vector<char>> pages_;  // which never move, so that growing copies no key
  std::vector<std::string_view> keys_;
  std::vector<Slot> slots_ = std::vector<Slot>(16);
  std::size_t bytes_ = 0;
};

}  // namespace oddsmith::threads
