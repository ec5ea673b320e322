// What ink does with lists. Mistakes throw Fault.
#pragma once

#include "oddsmith/ink/operators.h"

namespace oddsmith::ink {

// Nothing if the operator is not for lists.
std::optional<Value> apply_to_lists(Operator op, Value left, Value right, Heap& heap);
// Each item's neighbour at that distance, if it has one.
Value shifted(Value list, std::int64_t distance, Heap& heap);
// `colours(2)`, from the string "colours" and 2.
Value item_of_list(Value name, Value number, Heap& heap);
// LIST_RANGE
Value list_range(Value list, Value low, Value high, Heap& heap);
std::string list_text(Value list, const Heap& heap);

}  // namespace oddsmith::ink
