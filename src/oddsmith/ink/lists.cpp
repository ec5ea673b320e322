#include "oddsmith/ink/lists.h"

#include <fmt/format.h>

#include <limits>
#include <tuple>

namespace oddsmith::ink {
namespace {

using Items = std::span<const ItemId>;

// Adds to the scratch list those of `items` that are among `others`, or else those that are not.
void sift(Items items, Items others, bool among, Heap& heap) {
  heap.flags.resize(heap.catalogue().size());
  std::uint8_t* const flags = heap.flags.data();
  for (const ItemId item : others) flags[item] = 1;
  std::size_t kept = heap.scratch.size();
  heap.scratch.resize(kept + items.size());
  ItemId* const scratch = heap.scratch.data();
  for (const ItemId item : items) {
    scratch[kept] = item;
    kept += static_cast<std::size_t>((flags[item] != 0) == among);
  }
  heap.scratch.resize(kept);
  for (const ItemId item : others) flags[item] = 0;
}

// Of equal values, both give the first.
ItemId lowest(Items items, const Heap& heap) {
  return *std::ranges::min_element(items, {}, [&](ItemId item) { return heap.catalogue()[item].value; });
}
ItemId highest(Items items, const Heap& heap) {
  return *std::ranges::max_element(items, {}, [&](ItemId item) { return heap.catalogue()[item].value; });
}
std::int32_t low_value(Items items, const Heap& heap) { return heap.catalogue()[lowest(items, heap)].value; }
std::int32_t high_value(Items items, const Heap& heap) {
  return heap.catalogue()[highest(items, heap)].value;
}

bool holds_all(Items items, Items wanted, Heap& heap) {
  sift(wanted, items, false, heap);
  return heap.scratch.empty();
}

bool is_above(Items a, Items b, bool or_level, const Heap& heap) {
  if (a.empty() || b.empty()) return !a.empty();
  if (!or_level) return low_value(a, heap) > high_value(b, heap);
  return low_value(a, heap) >= low_value(b, heap) && high_value(a, heap) >= high_value(b, heap);
}

// The scratch list, which if empty remembers where `source` came from.
Value kept_of(Value source, Heap& heap) {
  return heap.scratch.empty() ? heap.emptied(source) : heap.list(heap.scratch);
}

Value all_but(Value list, Items left_out, Heap& heap) {
  for (const ListId origin : heap.origins(list))
    sift(heap.catalogue().members(origin), left_out, false, heap);
  return heap.list(heap.scratch);
}

}  // namespace

std::optional<Value> apply_to_lists(Operator op, Value left, Value right, Heap& heap) {
  const Items a = heap.items(left), b = heap.items(right);
  heap.scratch.clear();
  switch (op) {
    case Operator::add:
      heap.scratch.assign(a.begin(), a.end());
      sift(b, a, false, heap);
      return kept_of(left, heap);
    case Operator::subtract: sift(a, b, false, heap); return kept_of(left, heap);
    case Operator::intersect: sift(a, b, true, heap); return heap.list(heap.scratch);
    case Operator::has:
    case Operator::hasnt: return Value::of((!b.empty() && holds_all(a, b, heap)) == (op == Operator::has));
    case Operator::equal:
    case Operator::unequal:
      return Value::of((a.size() == b.size() && holds_all(a, b, heap)) == (op == Operator::equal));
    case Operator::greater: return Value::of(is_above(a, b, false, heap));
    case Operator::at_least: return Value::of(is_above(a, b, true, heap));
    case Operator::less: return Value::of(is_above(b, a, false, heap));
    case Operator::at_most: return Value::of(is_above(b, a, true, heap));
    case Operator::both: return Value::of(!a.empty() && !b.empty());
    case Operator::either: return Value::of(!a.empty() || !b.empty());
    case Operator::opposite: return Value::of(a.empty() ? 1 : 0);
    case Operator::list_min: return a.empty() ? Heap::no_items : heap.single(lowest(a, heap));
    case Operator::list_max: return a.empty() ? Heap::no_items : heap.single(highest(a, heap));
    case Operator::list_all: return all_but(left, {}, heap);
    case Operator::list_invert: return all_but(left, a, heap);
    case Operator::list_count: return Value::of(static_cast<std::int32_t>(a.size()));
    case Operator::list_value: return Value::of(a.empty() ? 0 : high_value(a, heap));
    default: return std::nullopt;
  }
}

Value shifted(Value list, std::int64_t distance, Heap& heap) {
  const Catalogue& catalogue = heap.catalogue();
  heap.scratch.clear();
  for (const ItemId item : heap.items(list)) {
    const auto moved = catalogue.with_value(catalogue[item].list, wrapped(catalogue[item].value + distance));
    if (!moved) continue;
    if (std::ranges::find(heap.scratch, *moved) != heap.scratch.end())
      throw Fault("An item with the same key has already been added.");
    heap.scratch.push_back(*moved);
  }
  return heap.list(heap.scratch);
}

Value item_of_list(Value name, Value number, Heap& heap) {
  if (number.type != Type::integer)
    throw Fault("Passed non-integer when creating a list element from a numerical value.");
  const std::string text = value_text(name, heap);
  const std::optional<int> list = heap.catalogue().lists().find(text);
  if (!list) throw Fault("Failed to find LIST called " + text);
  const std::optional<ItemId> item = heap.catalogue().with_value(static_cast<ListId>(*list), number.bits);
  return item ? heap.single(*item) : Heap::no_items;
}

Value list_range(Value list, Value low, Value high, Heap& heap) {
  if (list.type != Type::list || std::max(low.type, high.type) > Type::target)
    throw Fault("Expected list, minimum and maximum for LIST_RANGE");
  if (heap.items(list).empty()) return Heap::no_items;
  const auto bound = [&heap](Value given, const auto& value_of, std::int32_t otherwise) {
    if (given.type == Type::integer) return given.bits;
    return given.type == Type::list && is_true(given) ? value_of(heap.items(given), heap) : otherwise;
  };
  const std::int32_t least = bound(low, low_value, 0);
  const std::int32_t most = bound(high, high_value, std::numeric_limits<std::int32_t>::max());
  heap.scratch.clear();
  for (const ItemId item : heap.items(list)) {
    if (const std::int32_t value = heap.catalogue()[item].value; value >= least && value <= most)
      heap.scratch.push_back(item);
  }
  return kept_of(list, heap);
}

std::string list_text(Value list, const Heap& heap) {
  const Catalogue& catalogue = heap.catalogue();
  std::vector<ItemId> items(heap.items(list).begin(), heap.items(list).end());
  std::ranges::stable_sort(items, {}, [&](ItemId item) {
    return std::tie(catalogue[item].value, catalogue.lists()[catalogue[item].list]);
  });
  std::string text;
  for (const ItemId item : items) text += (text.empty() ? "" : ", ") + catalogue[item].name;
  return text;
}

}  // namespace oddsmith::ink
