// A stack that the inner loop can work on through plain pointers. Unlike a vector's, its size can be set
// freely within its room.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

namespace oddsmith::ink::fast {

template <class Item>
class Pile {
 public:
  Pile() = default;
  Pile(const Pile& other) = default;
  Pile& operator=(const Pile& other) {
    if (this != &other) {
      size = 0;
      append(other.items());
    }
    return *this;
  }

  std::uint32_t size = 0;

  Item* data() { return room_.data(); }
  std::size_t room() const { return room_.size(); }
  std::span<Item> items() { return {room_.data(), size}; }
  std::span<const Item> items() const { return {room_.data(), size}; }
  Item& operator[](std::size_t index) { return room_[index]; }
  const Item& operator[](std::size_t index) const { return room_[index]; }

  void make_room(std::size_t more) {
    if (size + more > room_.size()) room_.resize(2 * (size + more));
  }
  void push(const Item& item) {
    make_room(1);
    room_[size++] = item;
  }
  Item pop() { return room_[--size]; }
  void append(std::span<const Item> more) {
    make_room(more.size());
    if (!more.empty()) std::memcpy(room_.data() + size, more.data(), more.size_bytes());
    size += more.size();
  }
  void fill(std::size_t count, const Item& item) {
    make_room(count);
    std::fill_n(room_.begin() + size, count, item);
    size += count;
  }

  bool operator==(const Pile& other) const { return std::ranges::equal(items(), other.items()); }

 private:
  std::vector<Item> room_;
};

}  // namespace oddsmith::ink::fast
