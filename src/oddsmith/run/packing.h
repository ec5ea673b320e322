// Values as bytes that read alike on any machine: whole numbers in LEB128 (zigzag if signed), floats as the
// number that their bits make, containers as a size and the items, and structs as their fields in order.
//
//   ODDSMITH_PACKED(Sighting, count, example);
//   const auto copy = unpack<Sighting>(pack(sighting));
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

// Stops compiling when the struct gains a field that is not listed.
#define ODDSMITH_PACKED(Type, ...)     \
  template <>                          \
  struct Packed<Type> {                \
    static auto fields(auto& packed) { \
      auto& [__VA_ARGS__] = packed;    \
      return std::tie(__VA_ARGS__);    \
    }                                  \
  }

namespace oddsmith::run {

// Has fields(value), or else to(value) and from(packed) for a class that keeps its fields to itself.
template <class Value>
struct Packed;

template <class First, class Second>
struct Packed<std::pair<First, Second>> {
  static auto fields(auto& pair) { return std::tie(pair.first, pair.second); }
};

template <class Value>
concept HasPackedFields = requires(Value& value) { Packed<Value>::fields(value); };

template <class Float>
using FloatBits = std::conditional_t<sizeof(Float) == 4, std::uint32_t, std::uint64_t>;

class Packer {
 public:
  template <class Value>
  void put(const Value& value) {
    if constexpr (std::is_floating_point_v<Value>) {
      put_number(std::bit_cast<FloatBits<Value>>(value));
    } else if constexpr (std::is_signed_v<Value>) {
      put_number(static_cast<std::uint64_t>(value) << 1 ^ (value < 0 ? ~0ULL : 0));
    } else if constexpr (std::is_unsigned_v<Value> || std::is_enum_v<Value>) {
      put_number(static_cast<std::uint64_t>(value));
    } else if constexpr (std::is_same_v<Value, std::string>) {
      put_number(value.size());
      bytes += value;
    } else if constexpr (requires { value.begin(); }) {
      put_number(value.size());
      for (const auto& item : value) put(item);
    } else if constexpr (HasPackedFields<Value>) {
      std::apply([this](const auto&... field) { (this->put(field), ...); }, Packed<Value>::fields(value));
    } else {
      put(Packed<Value>::to(value));
    }
  }

  std::string bytes;

 private:
  void put_number(std::uint64_t number);
};

// Throws Error for bytes that a Packer did not make.
class Unpacker {
 public:
  explicit Unpacker(std::string_view bytes) : rest_(bytes) {}

  template <class Value>
  void get(Value& value) {
    if constexpr (std::is_floating_point_v<Value>) {
      value = std::bit_cast<Value>(static_cast<FloatBits<Value>>(get_number()));
    } else if constexpr (std::is_signed_v<Value>) {
      const std::uint64_t zigzag = get_number();
      value = static_cast<Value>(zigzag >> 1 ^ -(zigzag & 1));
    } else if constexpr (std::is_unsigned_v<Value> || std::is_enum_v<Value>) {
      value = static_cast<Value>(get_number());
    } else if constexpr (HasPackedFields<Value>) {
      std::apply([this](auto&... field) { (this->get(field), ...); }, Packed<Value>::fields(value));
    } else {
      decltype(Packed<Value>::to(value)) packed;
      get(packed);
      value = Packed<Value>::from(packed);
    }
  }

  void get(std::string& text);

  template <class Item, std::size_t Size>
  void get(std::array<Item, Size>& items) {
    expect(get_size() == Size);
    for (Item& item : items) get(item);
  }

  // A vector that has items already must keep its size: it is indexed by the verbs of a world, say.
  template <class Item>
  void get(std::vector<Item>& items) {
    const std::size_t size = get_size();
    if constexpr (std::is_default_constructible_v<Item>) {
      if (items.empty()) {
        while (items.size() < size) get(items.emplace_back());
        return;
      }
    }
    expect(size == items.size());
    for (Item& item : items) get(item);
  }

  template <class Key, class Item, class Order>
  void get(std::map<Key, Item, Order>& items) {
    items.clear();
    for (std::size_t left = get_size(); left > 0; --left) {
      Key key{};
      get(key);
      get(items.try_emplace(items.end(), std::move(key))->second);
    }
  }

  std::size_t bytes_left() const { return rest_.size(); }
  bool is_at_end() const { return rest_.empty(); }
  void expect_end() const { expect(rest_.empty()); }
  static void expect(bool holds);

 private:
  std::uint64_t get_number();
  std::size_t get_size();

  std::string_view rest_;
};

template <class Value>
std::string pack(const Value& value) {
  Packer packer;
  packer.put(value);
  return std::move(packer.bytes);
}

// `shape` gives the sizes that its vectors must have.
template <class Value>
Value unpack(std::string_view bytes, Value shape = {}) {
  Unpacker unpacker(bytes);
  unpacker.get(shape);
  unpacker.expect_end();
  return shape;
}

}  // namespace oddsmith::run
