#include "oddsmith/threads/state_set.h"

#include <algorithm>
#include <utility>

namespace oddsmith::threads {

std::uint32_t StateSet::hash_of(std::string_view key) {
  return static_cast<std::uint32_t>(std::hash<std::string_view>()(key));
}

std::size_t StateSet::place_of(std::string_view key, std::uint32_t hash) const {
  for (std::size_t i = hash;; ++i) {
    const std::size_t place = i & (slots_.size() - 1);
    const Slot& slot = slots_[place];
    if (slot.number == vacant || (slot.hash == hash && keys_[slot.number] == key)) return place;
  }
}

std::optional<std::uint32_t> StateSet::find(std::string_view key, std::uint32_t hash) const {
  const std::uint32_t number = slots_[place_of(key, hash)].number;
  return number == vacant ? std::nullopt : std::optional(number);
}

std::uint32_t StateSet::add(std::string_view key, std::uint32_t hash) {
  Slot& slot = slots_[place_of(key, hash)];
  if (slot.number != vacant) return slot.number;
  slot = {hash, static_cast<std::uint32_t>(keys_.size())};
  keys_.push_back(stored(key));
  if (2 * keys_.size() > slots_.size()) grow();
  return static_cast<std::uint32_t>(keys_.size() - 1);
}

std::string_view StateSet::stored(std::string_view key) {
  if (pages_.empty() || pages_.back().capacity() - pages_.back().size() < key.size())
    pages_.emplace_back().reserve(key.size() + std::clamp<std::size_t>(bytes_, 512, 1U << 22));
  std::vector<char>& page = pages_.back();
  page.insert(page.end(), key.begin(), key.end());
  bytes_ += key.size();
  return {page.data() + page.size() - key.size(), key.size()};
}

void StateSet::grow() {
  for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(2 * slots_.size()))) {
    if (slot.number == vacant) continue;
    std::size_t i = slot.hash;
    while (slots_[i & (slots_.size() - 1)].number != vacant) ++i;
    slots_[i & (slots_.size() - 1)] = slot;
  }
}

}  // namespace oddsmith::threads
