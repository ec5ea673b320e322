#include "oddsmith/story/vector/cells.h"

#include <algorithm>

#include "oddsmith/formula/maths.h"
#include "oddsmith/story/vector/columns.h"

namespace oddsmith::story::vector {
namespace {

using formula::Graph;
using formula::Op;

// An entry of the log is a verb, a subject and an object.
constexpr std::uint32_t subject_shift = 14, object_shift = 23;
constexpr std::uint32_t verb_mask = (1U << subject_shift) - 1;
constexpr std::uint32_t subject_mask = (1U << object_shift) - 1 - verb_mask;
constexpr std::uint32_t object_mask = ~(verb_mask | subject_mask);
static_assert(max_verbs <= verb_mask && max_actors < 1U << (32 - object_shift));

Cell counter_cell(int slot, const Counter& counter, Value subject, Value object) {
  if (counter.by_subject && counter.by_object) return {slot, subject, object};
  return {slot, counter.by_subject ? subject : counter.by_object ? object : 0.0F};
}

Value log_entry(int verb, Value subject, Value object) {
  return packed(packed(Value::of_word(verb), subject, subject_shift), object, object_shift);
}

}  // namespace

Cells::Cells(const Layout& layout, int cast_size, Graph& graph, StartOf start_of)
    : layout_(&layout),
      cast_size_(cast_size),
      graph_(&graph),
      row_(graph.add(Op::row, layout.row_size, {field(column(0), 0.0F, Layout::seat.width)})),
      start_of_(std::move(start_of)) {}

Value Cells::column(std::uint32_t word) const {
  return graph_->add(Op::input, column::ticket + word, {}, layout_->words[word]);
}

Cell Cells::nth(int slot, int number) const {
  if (layout_->slots[slot].arity < 2) return {slot, static_cast<float>(number)};
  const auto [first, second] = std::div(number, cast_size_);
  return {slot, static_cast<float>(first), static_cast<float>(second)};
}

Value Cells::shift_of(const Cell& cell) const {
  const Slot& slot = layout_->slots[cell.slot];
  const auto width = static_cast<float>(slot.field.width);
  const Value distance = slot.arity == 2
                             ? cell.first * (static_cast<float>(cast_size_) * width) + cell.second * width
                             : cell.first * width;
  return packed(Value::of_word(slot.field.shift), distance, 0);
}

void Cells::resume(Value events_so_far) {
  resumed_ = true;
  events_ = logged_events_ = events_so_far;
}

std::pair<Value, std::uint32_t> Cells::record_of(const Cell& cell) const {
  const int arity = layout_->slots[cell.slot].arity;
  const std::uint32_t size = layout_->record_size[arity];
  // A known actor goes into the number, so that the cells of neighbouring actors are loaded together.
  std::pair<Value, std::uint32_t> place = {row_, layout_->section_start[arity]};
  for (const auto& [actor, stride] :
       {std::pair(cell.first, arity == 2 ? cast_size_ * size : size), std::pair(cell.second, size)}) {
    if (actor.is_constant()) {
      place.second += static_cast<std::uint32_t>(actor.number()) * stride;
    } else {
      place.first = packed(place.first, actor * static_cast<float>(stride), 0);
    }
  }
  return place;
}

std::uint32_t Cells::offset(const Cell& cell) const {
  return record_of(cell).second + layout_->slots[cell.slot].place;
}

Value Cells::load(const Cell& cell, const formula::Bounds& bounds) const {
  return Graph::extend(Op::load, offset(cell), {record_of(cell).first}, bounds);
}

Value Cells::search_log(const Cell& cell) const {
  const Counter& counter = layout_->counter_in_slot.at(cell.slot);
  const Value subject = counter.by_subject ? cell.first : 0.0F;
  const Value object = counter.by_subject ? cell.second : cell.first;
  const std::uint32_t mask = (counter.verb != who::any ? verb_mask : 0) |
                             (counter.by_subject ? subject_mask : 0) | (counter.by_object ? object_mask : 0);
  return Graph::extend(
      counter.is_latest ? Op::last_match : Op::count_matches, layout_->state_size,
      {row_, log_entry(std::max(counter.verb, 0), subject, object), Value::of_word(mask), logged_events_},
      layout_->slots[cell.slot].bounds);
}

Value Cells::stored(const Cell& cell) const {
  const Slot& slot = layout_->slots[cell.slot];
  if (!resumed_ || slot.storage == Slot::Storage::none) return start_of_(cell);
  if (slot.storage == Slot::Storage::carried) {
    const Value word = column(slot.field.word);
    return slot.field.is_whole_word() ? word : unpacked(word, shift_of(cell), slot.field.width, slot.bounds);
  }
  if (slot.storage == Slot::Storage::logged) return search_log(cell);
  if (slot.storage == Slot::Storage::stored) return load(cell, slot.bounds);
  formula::Bounds or_nan = slot.bounds;
  or_nan.maybe_nan = true;
  const Value written = load(cell, or_nan);
  return or_else(written, start_of_(cell));
}

Value Cells::read(const Cell& cell) const {
  const auto found = writes_.find(cell.slot);
  if (found == writes_.end()) return stored(cell);
  const Writes& writes = found->second;
  if (!cell.is_known()) return after(writes.all, cell);
  const auto own = writes.known.find(cell);
  return own != writes.known.end() ? writes.all[writes.before_known() + own->second].value
                                   : after(std::span(writes.all).first(writes.before_known()), cell);
}

Value Cells::after(std::span<const Write> writes, const Cell& cell) const {
  const auto certain = std::find_if(writes.rbegin(), writes.rend(), [&](const Write& write) {
    return write.cell == cell && write.where.is(1);
  });
  Value value = certain == writes.rend() ? stored(cell) : certain->value;
  for (auto write = certain.base(); write != writes.end(); ++write) {
    const Value same = both(formula::is_equal(write->cell.first, cell.first),
                            formula::is_equal(write->cell.second, cell.second));
    value = if_flag(both(write->where, same), write->value, value);
  }
  return value;
}

void Cells::write(const Cell& cell, Value value, Value where) {
  Writes& writes = writes_[cell.slot];
  const bool is_known = cell.is_known() && where.is(1);
  if (!is_known) writes.known.clear();
  if (const auto own = writes.known.find(cell); own != writes.known.end()) {
    writes.all[writes.before_known() + own->second].value = value;
    return;
  }
  const auto end = writes.all.begin() + static_cast<std::ptrdiff_t>(writes.before_known());
  const auto is_overwritten = [&](const Write& earlier) { return where.is(1) && earlier.cell == cell; };
  writes.all.erase(std::remove_if(writes.all.begin(), end, is_overwritten), end);
  writes.all.push_back({cell, value, where});
  if (is_known) writes.known.emplace(cell, writes.known.size());
}

void Cells::record(int verb, Value subject, Value object) {
  if (layout_->has_log) log_entries_.emplace_back(events_, log_entry(verb, subject, object));
  events_ = events_ + 1.0F;
  for (const int match : {verb, who::any}) {
    const auto end = layout_->counters.lower_bound({match + 1});
    for (auto entry = layout_->counters.lower_bound({match}); entry != end; ++entry) {
      const Cell cell = counter_cell(entry->second, entry->first, subject, object);
      const bool is_flag = layout_->slots[cell.slot].bounds.is_flag();
      write(cell, is_flag ? 1.0F : entry->first.is_latest ? events_ : read(cell) + 1.0F);
    }
  }
}

Value Cells::read(const Counter& counter, Value subject, Value object) const {
  return read(counter_cell(layout_->counters.at(counter), counter, subject, object));
}

void Cells::store_four(std::uint32_t offset, const std::array<Value, 4>& values) const {
  Graph::extend(Op::store_four, offset, {row_, values[0], values[1], values[2], values[3]});
}

Value Cells::started(std::uint32_t word) const {
  Value bits = word == 0 ? column(0) : 0.0F;
  for (int id = 0; id < std::ssize(layout_->slots); ++id) {
    const Slot& slot = layout_->slots[id];
    if (slot.storage != Slot::Storage::carried || slot.field.word != word) continue;
    if (slot.field.is_whole_word()) return start_of_({id});
    for (int number = 0; number < slot.cells; ++number) {
      const Cell cell = nth(id, number);
      bits = packed(bits, start_of_(cell) - slot.bounds.low, shift_of(cell));
    }
  }
  return bits;
}

// Adding what a field has changed by leaves its neighbours alone.
Value Cells::word(std::uint32_t number) const {
  Value bits = resumed_ ? column(number) : started(number);
  for (const auto& [id, made] : writes_) {
    const std::vector<Write>& writes = made.all;
    const Slot& slot = layout_->slots[id];
    if (slot.storage != Slot::Storage::carried || slot.field.word != number) continue;
    if (slot.field.is_whole_word()) return writes.back().value;
    for (std::size_t i = 0; i < writes.size(); ++i) {
      const Cell& cell = writes[i].cell;
      bits = packed(bits, writes[i].value - after(std::span(writes).first(i), cell), shift_of(cell));
    }
  }
  return bits;
}

void Cells::flush() {
  for (std::uint32_t number = 0; number < layout_->words.size(); ++number) {
    if (const Value bits = word(number); bits != column(number))
      graph_->add(Op::output, column::ticket + number, {bits});
  }
  for (const auto& [slot, writes] : writes_) {
    const Slot::Storage storage = layout_->slots[slot].storage;
    if (storage != Slot::Storage::stored && storage != Slot::Storage::lazy) continue;
    for (const Write& write : writes.all)
      Graph::extend(Op::store, offset(write.cell), {record_of(write.cell).first, write.value});
  }
  for (const auto& [place, word] : log_entries_) {
    Graph::extend(Op::store, layout_->state_size, {packed(row_, place, 0), word});
  }
}

}  // namespace oddsmith::story::vector
