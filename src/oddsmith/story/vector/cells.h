// A thread's state as one program sees it. A write is held back, and later reads select it where the actors
// match; so every load comes before every store, and a program that needs no memory has none.
#pragma once

#include <functional>

#include "oddsmith/formula/operations.h"
#include "oddsmith/story/vector/layout.h"

namespace oddsmith::story::vector {

using formula::Value;

struct Cell {
  int slot = 0;
  Value first = 0.0F;  // actors, as far as the slot's arity goes
  Value second = 0.0F;

  bool is_known() const { return first.is_constant() && second.is_constant(); }
  auto operator<=>(const Cell&) const = default;
};

class Cells {
 public:
  using StartOf = std::function<Value(const Cell&)>;

  // Until resume(), the ticket holds only a seat, and every cell is at its start.
  Cells(const Layout& layout, int cast_size, formula::Graph& graph, StartOf start_of);
  void resume(Value events_so_far);

  // The cell that has this number among those of a slot.
  Cell nth(int slot, int number) const;

  Value read(const Cell& cell) const;
  void write(const Cell& cell, Value value, Value where = 1.0F);

  Value events() const { return events_; }
  void record(int verb, Value subject, Value object);
  Value read(const Counter& counter, Value subject, Value object) const;

  // A carried word, with the writes so far.
  Value word(std::uint32_t number) const;

  // Emits the stores for all writes. Nothing may be read afterwards.
  void flush();
  void store_four(std::uint32_t offset, const std::array<Value, 4>& values) const;
  // Where in the row a cell of known actors is.
  std::uint32_t offset(const Cell& cell) const;

 private:
  struct Write {
    Cell cell;
    Value value;
    Value where;
  };

  // The last are certain writes to cells of known actors. An effect on every pair makes very many of those.
  struct Writes {
    std::vector<Write> all;
    std::map<Cell, std::size_t> known;  // their places among those last

    std::size_t before_known() const { return all.size() - known.size(); }
  };

  Value after(std::span<const Write> writes, const Cell& cell) const;
  Value stored(const Cell& cell) const;
  Value shift_of(const Cell& cell) const;
  Value started(std::uint32_t word) const;
  Value column(std::uint32_t word) const;
  Value load(const Cell& cell, const formula::Bounds& bounds) const;
  Value search_log(const Cell& cell) const;
  // The address of the cell's record, as a word and a number to add to it.
  std::pair<Value, std::uint32_t> record_of(const Cell& cell) const;

  const Layout* layout_;
  int cast_size_;
  formula::Graph* graph_;
  Value row_;
  StartOf start_of_;
  bool resumed_ = false;
  Value events_ = 0.0F;
  Value logged_events_ = 0.0F;
  std::map<int, Writes> writes_;
  std::vector<std::pair<Value, Value>> log_entries_;  // place and word
};

}  // namespace oddsmith::story::vector
