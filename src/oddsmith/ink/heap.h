// Strings and lists, each kept once. So a value is copied and compared as a number, and the result of an
// operation on lists can be remembered.
//
// A list keeps its items in the order that they were added, as ink does. That order decides a seeded
// LIST_RANDOM, and LIST_MIN among equal values. An empty list keeps the definitions that it came from.
#pragma once

#include <memory>

#include "oddsmith/ink/catalogue.h"
#include "oddsmith/ink/interner.h"
#include "oddsmith/ink/value.h"

namespace oddsmith::ink {

class Heap {
 public:
  explicit Heap(std::shared_ptr<const Catalogue> catalogue);

  const Catalogue& catalogue() const { return *catalogue_; }

  // Throws Fault past the limit.
  Value string(std::string_view text);
  // Of a string. It is valid until the next one is made.
  std::string_view chars(Value value) const {
    const std::span<const char> run = strings_[value.bits];
    return {run.data(), run.size()};
  }

  // No item may be there twice. They may be left in another order.
  Value list(std::span<ItemId> items);
  Value single(ItemId item) { return {Type::list, lists_.add({&item, 1})}; }
  Value empty_list(const std::vector<ListId>& origins) { return {Type::list, -lists_.add(origins)}; }
  static constexpr Value no_items = {Type::list, 0};
  // An empty list has the number of its definitions, negated.
  static bool is_empty(Value list) { return list.bits <= 0; }

  // Valid until the next list is made.
  std::span<const ItemId> items(Value value) const { return lists_[std::max(value.bits, 0)]; }
  std::vector<ListId> origins(Value value) const;

  // What a variable that held `old` holds when `next` is assigned.
  Value assigned(Value old, Value next) {
    return next.type == Type::list && old.type == Type::list && is_empty(next) ? emptied(old) : next;
  }
  Value emptied(Value value);

  bool is_crowded() const { return bytes() > room_; }
  // Starts again from `base`, which this was copied from. `for_each_root` must show its argument every value
  // that is still in use, to be renumbered. Throws Fault past the limit.
  void collect(const Heap& base,
               const std::function<void(const std::function<void(Value&)>&)>& for_each_root);
  std::size_t bytes() const { return strings_.bytes() + lists_.bytes(); }

  // Without it, a list of one definition is kept sorted, which only a seeded LIST_RANDOM could tell.
  bool keeps_order = true;
  std::vector<ItemId> scratch;      // for operations to build a list in
  std::vector<std::uint8_t> flags;  // by item; all 0 between operations

 private:
  static constexpr std::size_t least_room = 1U << 20;

  std::shared_ptr<const Catalogue> catalogue_;
  Interner<char> strings_;
  Interner<ItemId> lists_;
  std::size_t room_ = least_room;
};

}  // namespace oddsmith::ink
