// What a thread must remember between events, and where. Besides the variables there are slots for what
// history calls ask (so that none searches) and for what is left in each bag.
//
// The smallest are packed into a few words that the thread carries, which a program reads as plain columns.
// The first word, its ticket, begins with its seat and its event's subject and object. The rest lies in the
// seat's row.
#pragma once

#include <array>
#include <compare>

#include "oddsmith/formula/graph.h"
#include "oddsmith/story/story.h"

namespace oddsmith::story::vector {

// The constants that programs take at run time, each with the bounds that they are compiled for.
using Dials = std::map<int, formula::Bounds>;

// Narrower than a word, it holds a whole number's distance from its lowest value. A whole word holds a float.
struct Field {
  std::uint32_t word = 0, shift = 0, width = 0;

  bool is_whole_word() const { return width == 32; }
  std::uint32_t in(std::uint32_t bits) const { return bits >> shift & ((1U << width) - 1); }
};

struct Slot {
  enum class Storage {
    none,     // nothing reads it later, or nothing changes it and its start is cheap to compute again
    carried,  // in a field of a word, the cells side by side
    stored,   // in the row
    lazy,     // in the row, as NaN until written: a large table of random starts, of which few are ever read
    logged,   // a counter that is found by searching the log, because all counters would not fit
  };

  int arity = 0;
  int cells = 1;
  formula::Bounds bounds = {};
  bool is_read = false;
  Storage storage = Storage::none;
  std::uint32_t place = 0;          // in a record of its arity
  Field field = {};                 // of its first cell
  std::optional<int> tail = {};     // the slot for a wide variable's tails
  std::optional<int> tail_of = {};  // in that slot, the variable
};

// How many matching events there were, or which was the latest.
struct Counter {
  int verb = who::any;
  bool by_subject = false;
  bool by_object = false;
  bool is_latest = false;

  static Counter of(const Expr& call);
  // A call that reads it, with who::subject where each actor goes. Of a flag, it asks only whether there was
  // one.
  Expr term(bool is_flag) const;
  auto operator<=>(const Counter&) const = default;
};

struct Layout {
  static constexpr Field seat = {0, 0, 14};

  Dials dials;
  bool is_broad = false;  // see breadth.h
  Field subject, object;
  std::vector<formula::Bounds> words;  // what each carried word can hold, if that is a float

  // The variables come first, under their own numbers.
  std::vector<Slot> slots;
  std::map<Counter, int> counters;
  std::map<int, Counter> counter_in_slot;
  std::vector<int> first_token_slot;  // by bag; a slot for each distinct token holds how many are out
  int attempt_slot = 0;               // which attempt met the context: lazy starts need it

  // A row is the world's record, a record for each actor, one for each pair, and perhaps the log and what
  // a strategy is shown.
  std::array<std::uint32_t, 3> record_size = {};
  std::array<std::uint32_t, 3> section_start = {};
  std::uint32_t state_size = 0;
  bool has_log = false;
  std::uint32_t sight_start = 0;
  std::uint32_t row_size = 0;

  std::vector<formula::Table> tag_tables;
  // By slot, if many of its cells start at numbers of their own; NaN for the other cells.
  std::vector<formula::Table> start_tables;

  // `kept` are variables that must be there to read when a thread ends, though no formula reads them.
  explicit Layout(const Story& story, const std::vector<Expr>& kept = {}, Dials given_dials = {});

  bool keeps(const std::vector<Expr>& kept) const;
};

}  // namespace oddsmith::story::vector
