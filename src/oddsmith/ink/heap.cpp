#include "oddsmith/ink/heap.h"

#include <fmt/format.h>

#include "oddsmith/ink/limits.h"

namespace oddsmith::ink {

Heap::Heap(std::shared_ptr<const Catalogue> catalogue) : catalogue_(std::move(catalogue)) {
  strings_.add({});
  lists_.add({});
}

Value Heap::string(std::string_view text) {
  if (text.size() > max_string_bytes)
    throw Fault(fmt::format("a string has grown past the limit of {} bytes", max_string_bytes));
  return {Type::string, strings_.add(text)};
}

Value Heap::list(std::span<ItemId> items) {
  const auto value_of = [this](ItemId item) { return catalogue()[item].value; };
  const auto is_like_first = [&](ItemId item) {
    return catalogue()[item].list == catalogue()[items[0]].list;
  };
  if (!keeps_order && !std::ranges::is_sorted(items, {}, value_of) &&
      std::ranges::all_of(items, is_like_first)) {
    // Usually just the last few are out of place.
    for (auto next = std::ranges::is_sorted_until(items, {}, value_of); next != items.end(); ++next)
      std::rotate(std::ranges::upper_bound(items.begin(), next, value_of(*next), {}, value_of), next,
                  next + 1);
  }
  return {Type::list, lists_.add(items)};
}

std::vector<ListId> Heap::origins(Value value) const {
  std::vector<ListId> found;
  for (const ItemId unit : lists_[std::abs(value.bits)]) {
    const ListId origin = is_empty(value) ? unit : catalogue()[unit].list;
    if (std::ranges::find(found, origin) == found.end()) found.push_back(origin);
  }
  return found;
}

Value Heap::emptied(Value value) { return is_empty(value) ? value : empty_list(origins(value)); }

void Heap::collect(const Heap& base,
                   const std::function<void(const std::function<void(Value&)>&)>& for_each_root) {
  Heap fresh = base;
  for_each_root([&](Value& value) {
    if (value.type == Type::string) value.bits = fresh.strings_.add(strings_[value.bits]);
    if (value.type == Type::list)
      value.bits = (is_empty(value) ? -1 : 1) * fresh.lists_.add(lists_[std::abs(value.bits)]);
  });
  *this = std::move(fresh);
  room_ = least_room + 2 * bytes();
  if (bytes() > max_heap_bytes)
    throw Fault(
        fmt::format("its strings and lists have grown past the limit of {} MB", max_heap_bytes >> 20));
}

}  // namespace oddsmith::ink
