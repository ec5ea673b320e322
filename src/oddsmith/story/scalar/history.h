// How often each kind of event has happened in a thread, and when last. It is one block, so quick to copy.
#pragma once

#include <cstdint>
#include <vector>

#include "oddsmith/story/world.h"

namespace oddsmith::story::scalar {

class History {
 public:
  struct Matches {
    std::uint32_t count = 0;
    std::uint32_t latest = 0;  // counted from 1
  };

  explicit History(const World& world) : has_cast_(world.cast_size() > 1) {}

  static std::uint64_t key_of(int verb, int subject, int object) {
    const auto field = [](int id) { return std::uint64_t{static_cast<std::uint16_t>(id)}; };
    return field(verb) << 32 | field(subject) << 16 | field(object);
  }

  void clear();
  void add(const Event& event);
  std::uint32_t events() const { return events_; }
  // Any of the three may be who::any.
  Matches find(int verb, int subject, int object) const {
    if (slots_.empty()) return {};
    return slots_[place_of(has_cast_ ? key_of(verb, subject, object) : key_of(verb, 0, 0))].matches;
  }

 private:
  struct Slot {
    std::uint64_t key = 0;
    Matches matches = {};  // none if the slot is free
  };

  std::size_t place_of(std::uint64_t key) const {
    const std::size_t mask = slots_.size() - 1;
    std::size_t place = ((key ^ key >> 29) * 0x9e3779b97f4a7c15 >> 40) & mask;
    while (slots_[place].matches.count > 0 && slots_[place].key != key) place = (place + 1) & mask;
    return place;
  }
  void count(std::uint64_t key);

  bool has_cast_;  // with one actor, naming them is the same as naming any
  std::uint32_t events_ = 0, filled_ = 0;
  std::vector<Slot> slots_;  // a power of two, and at most half full
};

}  // namespace oddsmith::story::scalar
