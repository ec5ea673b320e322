#include "oddsmith/formula/native/steps.h"

#include <stdexcept>
#include <unordered_map>

namespace oddsmith::formula::native {
namespace {

using Kind = Step::Kind;
using Id = std::uint32_t;
using Four = std::array<Id, 4>;

struct StepHash {
  std::size_t operator()(const Step& step) const {
    std::size_t hash = step.detail * 64 + static_cast<std::size_t>(step.kind);
    for (const Id operand : step.operands) hash = hash * 1'000'003 + operand;
    return hash;
  }
};

// Holds where the mask does, or where it does not.
struct Condition {
  Id mask;
  bool is_negated = false;
};

// Choosing between a value and 0 is only a matter of keeping its bits.
void simplify_choices(std::vector<Step>& steps) {
  for (Step& step : steps) {
    if (step.kind != Kind::select) continue;
    const auto [mask, yes, no] = step.operands;
    if (steps[no] == Step{}) step = {Kind::both, 0, {mask, yes, Step::none}};
    if (steps[yes] == Step{}) step = {Kind::without, 0, {mask, no, Step::none}};
  }
}

class Builder {
 public:
  Builder(const Fusion& fusion, std::span<const std::uint32_t> places, std::uint32_t block)
      : fusion_(fusion), nodes_(fusion.nodes), places_(places), block_(block) {}

  std::vector<Step> build(std::span<const std::uint32_t> stretch) && {
    for (const std::uint32_t id : stretch) {
      const Node& node = nodes_[id];
      std::array<Id, most_operands> operands{};
      std::ranges::transform(node.used_operands(), operands.begin(),
                             [this](std::uint32_t read) { return value_of(read); });
      const auto [a, b, c, d, e] = operands;
      Four& values = values_[id];
      if (node.op == Op::store_four) {
        store_four(node, a, {b, c, d, e});
      } else {
        values = width_of(node.op) == 4 ? load_four(node, a) : Four{translated(node, a, b, c, d)};
      }
      for (std::uint32_t part = 0; part < 4 && places_[id] != nowhere; ++part) {
        if ((std::max<unsigned>(fusion_.parts[id], 1) >> part & 1) != 0)
          effect(Kind::keep, places_[id] + part * block_, values[part]);
      }
    }
    simplify_choices(steps_);
    return std::move(steps_);
  }

 private:
  Id intern(const Step& step) {
    const auto [entry, is_new] = known_.try_emplace(step, steps_.size());
    if (is_new) steps_.push_back(step);
    return entry->second;
  }

  Id step(Kind kind, Id a, Id b = Step::none, Id c = Step::none) { return intern({kind, 0, {a, b, c}}); }
  Id word(std::uint32_t bits) { return intern({Kind::constant, bits}); }
  Id number(float x) { return word(std::bit_cast<std::uint32_t>(x)); }
  bool is_constant(Id id) const { return steps_[id].kind == Kind::constant; }
  bool is(Id id, float x) const {
    return steps_[id] == Step{Kind::constant, std::bit_cast<std::uint32_t>(x)};
  }

  Id effect(Kind kind, std::uint32_t detail, Id a, Id b = Step::none) {
    steps_.push_back({kind, detail, {a, b, Step::none}});
    return Step::none;
  }

  Id value_of(std::uint32_t id) {
    const std::uint32_t owner = fusion_.owner(id), part = owner == id ? 0 : nodes_[id].detail;
    if (const auto made = values_.find(owner); made != values_.end()) return made->second[part];
    if (nodes_[id].op == Op::constant) return word(nodes_[id].detail);
    return intern(
        {nodes_[id].same_in_all_lanes ? Kind::scalar : Kind::lanes, places_[owner] + part * block_});
  }

  // A choice between two constants, compared with a third, is its own mask again.
  Condition compared(Kind kind, Id x, Id y) {
    const Step chosen = steps_[is_constant(x) ? y : x];
    if (chosen.kind == Kind::select && (is_constant(x) || is_constant(y)) &&
        is_constant(chosen.operands[1]) && is_constant(chosen.operands[2])) {
      const auto holds = [&](Id side) {
        const auto left = std::bit_cast<float>(steps_[is_constant(x) ? x : side].detail);
        const auto right = std::bit_cast<float>(steps_[is_constant(x) ? side : y].detail);
        return kind == Kind::less ? left < right : kind == Kind::at_most ? left <= right : left == right;
      };
      if (holds(chosen.operands[1]) != holds(chosen.operands[2]))
        return {chosen.operands[0], holds(chosen.operands[2])};
    }
    return {step(kind, x, y)};
  }

  // A choice within a choice that shares one of its sides joins the masks.
  Id select(Condition condition, Id a, Id b) {
    if (condition.is_negated) std::swap(a, b);
    const Id mask = condition.mask;
    if (const Step inner = steps_[a]; inner.kind == Kind::select && is_constant(b)) {
      const auto [other, yes, no] = inner.operands;
      if (no == b) return step(Kind::select, step(Kind::both, other, mask), yes, b);
      if (yes == b) return step(Kind::select, step(Kind::without, other, mask), no, b);
    }
    if (const Step inner = steps_[b]; inner.kind == Kind::select && is_constant(a)) {
      const auto [other, yes, no] = inner.operands;
      if (yes == a) return step(Kind::select, step(Kind::either, mask, other), a, no);
      if (no == a) return step(Kind::select, step(Kind::without, mask, other), yes, a);
    }
    return step(Kind::select, mask, a, b);
  }

  Id if_less(Id x, Id y, Id a, Id b) { return select(compared(Kind::less, x, y), a, b); }
  Id magnitude(Id x) { return step(Kind::both, x, word(~0U >> 1)); }
  Id add_words(Id a, Id b) { return is(a, 0) ? b : step(Kind::add_words, a, b); }

  Id shifted(Kind kind, Id bits, Id shift) {
    if (!is_constant(shift)) return step(kind, bits, shift);
    if (is(shift, 0)) return bits;
    const Kind by = kind == Kind::shift_left ? Kind::shift_left_by : Kind::shift_right_by;
    return intern({by, steps_[shift].detail, {bits, Step::none, Step::none}});
  }

  // A word never turns into -0, so adding 0 to it changes nothing.
  Id scaled(Id bits, Id scale, Id offset) {
    const Id plain = step(Kind::to_float, bits);
    const Id product = is(scale, 1) ? plain : step(Kind::multiply, plain, scale);
    const bool is_positive = is_constant(scale) && std::bit_cast<float>(steps_[scale].detail) >= 0x1p-126F;
    return is_positive && is(offset, 0) ? product : step(Kind::add, product, offset);
  }

  Id snapped(Id x, Id steps) {
    const Id count = step(Kind::multiply, x, steps), shift = number(3 * 0x1p22F);
    const Id whole = step(Kind::subtract, step(Kind::add, count, shift), shift);
    return if_less(magnitude(count), number(0x1p22F), step(Kind::divide, whole, steps), x);
  }

  Id first_highest(Id a, Id b, Id c, Id d) {
    const Id early = if_less(a, b, number(1), number(0)), late = if_less(c, d, number(3), number(2));
    return if_less(step(Kind::greater, a, b), step(Kind::greater, c, d), late, early);
  }

  Id below(Id bits, Id count) {
    const Id sides = is_constant(count)
                         ? word(static_cast<std::uint32_t>(std::bit_cast<float>(steps_[count].detail)))
                         : step(Kind::to_word, count);
    const Id even = step(Kind::high_halves, step(Kind::multiply_even, bits, sides));
    const Id odd = step(Kind::multiply_even, step(Kind::high_halves, bits),
                        is_constant(sides) ? sides : step(Kind::high_halves, sides));
    return step(Kind::to_float, step(Kind::interleave, even, odd));
  }

  // Turns each four lanes of the four vectors about their diagonal.
  Four transposed(const Four& x) {
    const Id low_even = step(Kind::lower_pairs, x[0], x[2]), high_even = step(Kind::upper_pairs, x[0], x[2]);
    const Id low_odd = step(Kind::lower_pairs, x[1], x[3]), high_odd = step(Kind::upper_pairs, x[1], x[3]);
    return {step(Kind::lower_pairs, low_even, low_odd), step(Kind::upper_pairs, low_even, low_odd),
            step(Kind::lower_pairs, high_even, high_odd), step(Kind::upper_pairs, high_even, high_odd)};
  }

  Four load_four(const Node& node, Id address) {
    const Kind kind = node.op == Op::load_four ? Kind::from_rows : Kind::from_records;
    Four loaded;
    for (std::uint32_t lane = 0; lane < 4; ++lane)
      loaded[lane] = intern({kind, 4 * node.detail + lane, {address, Step::none, Step::none}});
    return transposed(loaded);
  }

  void store_four(const Node& node, Id address, const Four& values) {
    for (std::uint32_t lane = 0; const Id four : transposed(values))
      effect(Kind::to_rows, 4 * node.detail + lane++, address, four);
  }

  Id count(Id flag, Id counter) {
    const Condition is_set = compared(Kind::equal, flag, number(1));
    return effect(Kind::count, steps_[counter].detail,
                  is_set.is_negated ? step(Kind::without, is_set.mask, word(~0U)) : is_set.mask);
  }

  Id translated(const Node& node, Id a, Id b, Id c, Id d) {
    switch (node.op) {
      case Op::add: return step(Kind::add, a, b);
      case Op::subtract: return step(Kind::subtract, a, b);
      case Op::multiply: return step(Kind::multiply, a, b);
      case Op::divide: return step(Kind::divide, a, b);
      case Op::snap: return snapped(a, b);
      case Op::multiply_add: return step(Kind::add, step(Kind::multiply, a, b), c);
      case Op::two_products: {
        const Id first = step(Kind::multiply, a, b);
        return step(Kind::add, first, step(Kind::multiply, c, d));
      }
      case Op::first_highest: return first_highest(a, b, c, d);
      case Op::lesser: return step(Kind::lesser, a, b);
      case Op::greater: return step(Kind::greater, a, b);
      case Op::if_less: return if_less(a, b, c, d);
      case Op::if_at_most: return select(compared(Kind::at_most, a, b), c, d);
      case Op::if_equal: return select(compared(Kind::equal, a, b), c, d);
      case Op::magnitude: return magnitude(a);
      case Op::floor: return step(Kind::floor, a);
      case Op::root: return step(Kind::root, a);
      case Op::below: return below(a, b);
      case Op::scaled: return scaled(shifted(Kind::shift_right, a, word(node.detail)), b, c);
      case Op::packed: return add_words(a, shifted(Kind::shift_left, step(Kind::to_word, b), c));
      case Op::field: return step(Kind::both, shifted(Kind::shift_right, a, b), c);
      case Op::add_words: return add_words(a, b);
      case Op::row: return step(Kind::multiply_words, a, word(node.detail));
      case Op::input: return intern({Kind::input, node.detail});
      case Op::store: return effect(Kind::store, node.detail, a, b);
      case Op::output: return effect(Kind::output, node.detail, a);
      case Op::output_whole: return effect(Kind::output, node.detail, step(Kind::to_word, a));
      case Op::count: return count(a, b);
      default: throw std::logic_error("the operation has no steps");
    }
  }

  const Fusion& fusion_;
  std::span<const Node> nodes_;
  std::span<const std::uint32_t> places_;
  std::uint32_t block_;
  std::vector<Step> steps_;
  std::unordered_map<Step, Id, StepHash> known_;
  std::unordered_map<std::uint32_t, Four> values_;  // by node
};

}  // namespace

bool has_steps(std::span<const Node> nodes, std::uint32_t id) {
  const Node& node = nodes[id];
  const Op op = node.op;
  if (op == Op::count) return nodes[node.operands[1]].op == Op::constant;
  const bool is_arithmetic =
      (op >= Op::add && op <= Op::root) || op == Op::below || (op >= Op::scaled && op <= Op::row);
  return is_arithmetic ? !node.same_in_all_lanes
                       : op == Op::input || op == Op::load_four || op == Op::record_four ||
                             (op >= Op::store && op <= Op::output_whole);
}

std::vector<Step> steps_of(const Fusion& fusion, std::span<const std::uint32_t> stretch,
                           std::span<const std::uint32_t> places, std::uint32_t block) {
  return Builder(fusion, places, block).build(stretch);
}

std::vector<Step> side_by_side(const std::vector<Step>& steps, std::uint8_t vectors) {
  std::vector<Step> all;
  all.reserve(steps.size() * vectors);
  for (const Step& step : steps) {
    for (std::uint8_t vector = 0; vector < vectors; ++vector) {
      Step& copy = all.emplace_back(step);
      copy.vector = vector;
      for (std::size_t i = 0; const Id operand : step.used_operands())
        copy.operands[i++] = operand * vectors + (steps[operand].kind < Kind::lanes ? 0 : vector);
    }
  }
  return all;
}

}  // namespace oddsmith::formula::native
