#include "oddsmith/threads/state_set.h"

#include <algorithm>
#include <utility>

namespace oddsmith::threads {

std::uint32_t StateSet::hash_of(std::string_view key) {
  return static_cast<std::uint32_t>(std::hash<std::string_view>()(key));
}

std::uint32_t StateSet::add(std::string_view key, std::uint32_t hash) {
  for (std::size_t i = hash;; ++i) {
    Slot& slot = slots_[i & (slots_.size() - 1)];
    if (slot.number == vacant) {
      slot = {hash, static_cast<std::uint32_t>(keys_.size())};
      break;
    }
    if (slot.hash == hash && keys_[slot.number] == key) return slot.number;
  }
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
