#include "oddsmith/story/scalar/history.h"

#include <utility>

namespace oddsmith::story::scalar {

void History::clear() {
  events_ = filled_ = 0;
  slots_.clear();
}

void History::add(const Event& event) {
  ++events_;
  for (const int verb : {event.verb, who::any}) {
    if (!has_cast_) {
      count(key_of(verb, 0, 0));
      continue;
    }
    for (const int subject : {event.subject, who::any}) {
      for (const int object : {event.object, who::any}) count(key_of(verb, subject, object));
    }
  }
}

void History::count(std::uint64_t key) {
  if (2 * std::size_t{filled_} >= slots_.size()) {
    const std::size_t size = std::max<std::size_t>(8, 2 * slots_.size());
    for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(size))) {
      if (slot.matches.count > 0) slots_[place_of(slot.key)] = slot;
    }
  }
  Slot& slot = slots_[place_of(key)];
  filled_ += slot.matches.count == 0 ? 1 : 0;
  slot = {key, {slot.matches.count + 1, events_}};
}

}  // namespace oddsmith::story::scalar
