#include "oddsmith/story/vector/packing.h"

#include <cmath>
#include <utility>

#include "oddsmith/story/vector/columns.h"

namespace oddsmith::story::vector {
namespace {

constexpr std::uint32_t word_bits = 32;

std::uint32_t width_of(const Slot& slot) {
  const formula::Bounds& bounds = slot.bounds;
  const bool is_small = bounds.whole && !slot.tail && bounds.low >= -0x1p22F && bounds.high <= 0x1p22F &&
                        std::floor(bounds.low) == bounds.low && std::floor(bounds.high) == bounds.high;
  return is_small ? std::bit_width(static_cast<std::uint32_t>(bounds.high - bounds.low) | 1) : word_bits;
}

class Packer {
 public:
  Field take(std::uint32_t width, std::uint32_t cells = 1) {
    const auto has_room = [bits = width * cells](std::uint32_t used) { return used + bits <= word_bits; };
    const auto word = static_cast<std::uint32_t>(std::ranges::find_if(used_, has_room) - used_.begin());
    if (word == used_.size()) used_.push_back(0);
    return {word, std::exchange(used_[word], used_[word] + width * cells), width};
  }
  std::size_t words() const { return used_.size(); }

 private:
  std::vector<std::uint32_t> used_;  // bits, by word
};

}  // namespace

void pack_words(Layout& layout, const World& world) {
  Packer packer;
  const std::uint32_t actor_width = std::bit_width(static_cast<std::uint32_t>(world.cast_size() - 1));
  packer.take(Layout::seat.width);
  layout.subject = packer.take(actor_width);
  layout.object = packer.take(actor_width);

  std::map<std::uint32_t, std::vector<Slot*>> by_bits;
  for (Slot& slot : layout.slots) {
    const std::uint32_t bits = width_of(slot) * slot.cells;
    if (slot.storage == Slot::Storage::stored && bits <= word_bits) by_bits[bits].push_back(&slot);
  }

  // Verbs that use different words differ in shape, and a broad story needs few shapes.
  const std::size_t most_words = layout.is_broad ? 1 : column::most_words;
  // Slots of one size go together or not at all, so that verbs which are alike keep one shape.
  std::vector<Slot*> carried;
  for (const auto& [bits, slots] : by_bits) {
    for (Slot* slot : slots) {
      if (packer.words() <= most_words) slot->field = packer.take(width_of(*slot), slot->cells);
    }
    if (packer.words() > most_words) break;
    carried.insert(carried.end(), slots.begin(), slots.end());
  }

  layout.words.resize(1);
  for (Slot* slot : carried) {
    slot->storage = Slot::Storage::carried;
    layout.words.resize(std::max<std::size_t>(layout.words.size(), slot->field.word + 1));
    if (slot->field.is_whole_word()) layout.words[slot->field.word] = slot->bounds;
  }
}

}  // namespace oddsmith::story::vector
