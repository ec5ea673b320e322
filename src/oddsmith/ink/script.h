// A linked story: one run of instructions, in which names have become numbers. Both players work from it.
#pragma once

#include "oddsmith/ink/tree.h"

namespace oddsmith::ink {

using Address = std::int32_t;
inline constexpr Address nowhere = -1;

struct Script {
  struct Container {
    std::string name = {};  // or its index in its parent
    std::string label = {};
    int parent = -1;
    int place = 0;
    Address begin = nowhere, end = nowhere;  // its `enter`, and just past all that is in it
    bool is_place = false;
    bool counts_at_start = false;
    bool is_first = false;  // in its parent's content
    bool is_empty = true;
    bool is_value = false;  // a variable may hold it as a divert target

    // Where a divert that names it lands.
    Address entry() const { return is_empty ? begin : begin + 1; }
    bool contains(Address address) const { return address >= begin && address < end; }
    // It is where a choice's first text returns to, and no author can name it.
    bool is_return_point() const { return name.starts_with(Tree::return_name); }
  };

  // The top of the story, which is place 0, or a knot, a stitch or a function.
  struct Place {
    std::string name;
    int container = 0;
    std::uint32_t spot = 0;
    std::optional<int> knot = {};  // of a stitch
    bool is_function = false;
    int parameters = 0;
  };

  struct Choice {
    Address begin = 0;  // of its text and its condition
    Address address = 0;
    int target = 0;
    int flags = 0;
    std::string text = {};  // as far as it is known before play

    bool has(int flag) const { return (flags & flag) != 0; }
  };

  struct Shuffle {
    std::int32_t count = 0;
    std::int32_t path_sum = 0;
  };

  struct Variable {
    enum class Kind { global, constant, external, list_item };

    std::string name;
    Kind kind = Kind::global;
    Value start = {};  // unset for an external that has a fallback, and for a global until it is declared
  };

  Heap heap;
  std::vector<Instruction> code = {};
  std::vector<Container> containers = {};
  std::vector<Place> places = {};
  std::vector<Choice> choices = {};
  std::vector<Shuffle> shuffles = {};
  std::vector<Variable> variables = {};
  Names names = {};  // of dynamic diverts
  Names temps = {};
  std::optional<int> declarations = {};  // a container
  std::vector<int> measures = {};
  std::vector<threads::Source> sources = {};
  std::vector<std::string> warnings = {};

  int place_at(Address address) const { return containers[code[address].container].place; }
  bool has(Op op) const { return std::ranges::find(code, op, &Instruction::op) != code.end(); }
  // In compiled JSON, the path stands for the line.
  Location location_of(std::uint32_t spot) const;
  // "knot.0.c-1"
  std::string path_of(int container) const;
  // As value_text(), but of a divert target too.
  std::string text_of(Value value, const Heap& values) const;
  // Whether the story reads what this `external` gives, and does not just drop or show it.
  bool uses_result(Address external) const;

  // Calls `visit` for each container whose count goes up when a divert at `from` names `target`. A place
  // counts whenever it is entered from outside, and any other container when it is entered at its start.
  template <class Visit>
  void for_each_entered(Address from, int target, const Visit& visit) const {
    const Container& landing = containers[target];
    bool at_start = !landing.is_empty || landing.is_first;
    for (int id = landing.is_empty ? landing.parent : target; id >= 0; id = containers[id].parent) {
      const Container& container = containers[id];
      if (container.contains(from) && !(at_start && container.counts_at_start)) break;
      if (at_start || container.is_place) visit(id);
      at_start = at_start && container.is_first;
    }
  }
};

}  // namespace oddsmith::ink
