// The counting loop of the tests.
#pragma once

#include <cstddef>

namespace oddsmith::dice {

// Adds one to counts[cell_of(i)] for each i below `size`. Four cells are found before any is written, because
// many machines hold a load back until the addresses of all earlier stores are known.
template <class Count, class CellOf>
void count_cells(Count* counts, std::size_t size, CellOf cell_of) {
  std::size_t i = 0;
  for (; i + 4 <= size; i += 4) {
    const std::size_t first = cell_of(i);
    const std::size_t second = cell_of(i + 1);
    const std::size_t third = cell_of(i + 2);
    const std::size_t fourth = cell_of(i + 3);
    ++counts[first];
    ++counts[second];
    ++counts[third];
    ++counts[fourth];
  }
  for (; i < size; ++i) ++counts[cell_of(i)];
}

}  // namespace oddsmith::dice
