#include "oddsmith/story/unstated_ranges.h"

#include <algorithm>
#include <cmath>

#include "oddsmith/base/error.h"
#include "oddsmith/formula/maths.h"
#include "oddsmith/story/extremes.h"
#include "oddsmith/story/usage.h"

namespace oddsmith::story {
namespace {

// Stands for the end of a range that has none, so that only a division by 0 gives infinite extremes.
constexpr double far = 1e15;
// Enough to tell count(hit) from 0.1 * count(hit).
constexpr double few_events = 2;
// Formulas about feelings stay below this.
constexpr double other_scale = 2;

double size_of(const Interval& values) { return std::max(-values.low, values.high); }
bool are_apart(const Interval& a, const Interval& b) { return a.high < b.low || b.high < a.low; }

class RangeCheck {
 public:
  explicit RangeCheck(Story& story) : story_(story), world_(story.world) {}

  void run() {
    for_each_usage_and_measure(story_, [this](const Usage& usage) {
      if (usage.variable != nullptr && usage.variable->without_range)
        check_assignment(static_cast<int>(usage.variable - world_.variables.data()), usage.rule);
      check_comparisons(usage.rule);
    });
    if (!misuses_.empty()) refuse(misuses_.begin()->first, misuses_.begin()->second);
  }

 private:
  struct Misuse {
    std::uint32_t source = 0;
    Interval needed = {};
  };

  bool is_unstated(const Expr& node) const {
    return node.kind == Kind::variable && world_.variables[node.id].without_range;
  }

  // `unstated` gives the values of each variable without a range. A normal() reaches one deviation.
  template <class Unstated>
  Interval extremes(const Expr& tree, const Unstated& unstated) const {
    const auto of_term = [&](const Expr& term) -> Interval {
      if (term.kind != Kind::variable) return {0, term.kind == Kind::happened ? 1 : few_events};
      if (is_unstated(term)) return unstated(term.id);
      return {std::max(world_.variables[term.id].low, -far), std::min(world_.variables[term.id].high, far)};
    };
    const auto [low, high] = extremes_of(world_, tree, of_term, 1);
    // 0.1 * 10 may be a hair over 1.
    return {formula::snapped(low, 1e9), formula::snapped(high, 1e9)};
  }

  void note(int variable, const Rule& rule, Interval needed) {
    Interval& all = misuses_.try_emplace(variable, Misuse{rule.source}).first->second.needed;
    all = hull(all, needed);
  }

  // A small step that runs into an end, as anger += 0.3 may, is how feelings are meant to work.
  void check_assignment(int id, const Rule& rule) {
    const auto from = [&](double own) {
      return extremes(rule.tree, [=](int other) { return other == id ? Interval{own, own} : Interval{}; });
    };
    const Interval from_zero = from(0), from_top = from(1), from_bottom = from(-1);
    const Interval from_starts = extremes(rule.tree, [this](int other) { return stated_start(other); });
    if (!std::isfinite(size_of(from_zero) + size_of(from_top) + size_of(from_starts))) return;
    const bool counts = (from_zero.high >= 1 && from_top.high > from_zero.high) ||
                        (from_zero.low <= -1 && from_bottom.low < from_zero.low);
    if (counts || size_of(from_zero) > 1 || size_of(from_starts) >= other_scale)
      note(id, rule, hull(from_zero, from_starts));
  }

  Interval stated_start(int id) const {
    const std::optional<Rule>& start = world_.variables[id].start;
    if (!start || start->tree.kind != Kind::number || std::abs(start->tree.number) > 1) return {};
    return {start->tree.number, start->tree.number};
  }

  // A comparison with something that only a larger value could reach.
  void check_comparisons(const Rule& rule) {
    formula::visit(rule.tree, [&](const Expr& node) {
      if (!formula::is_comparison(node.kind)) return;
      check_side(rule, node.args[0], node.args[1]);
      check_side(rule, node.args[1], node.args[0]);
    });
  }

  void check_side(const Rule& rule, const Expr& side, const Expr& other) {
    const Expr* variable = nullptr;
    formula::visit(side, [&](const Expr& node) {
      if (variable == nullptr && is_unstated(node)) variable = &node;
    });
    if (variable == nullptr) return;
    const auto as_feeling = [](int /*variable*/) { return Interval{-1, 1}; };
    const Interval own = extremes(side, as_feeling), others = extremes(other, as_feeling);
    if (!std::isfinite(size_of(own) + size_of(others))) return;
    if (variable == &side) {
      const bool is_dwarfed =
          size_of(extremes(other, [](int /*variable*/) { return Interval{}; })) > 2 * other_scale;
      if (are_apart(own, others) || is_dwarfed) note(side.id, rule, others);
    } else if (are_apart(own, others) && std::max(size_of(own), size_of(others)) >= other_scale &&
               !are_apart(extremes(side, [](int /*variable*/) { return Interval{-far, far}; }), others)) {
      note(variable->id, rule, {0, std::max(size_of(own), size_of(others))});
    }
  }

  [[noreturn]] void refuse(int id, const Misuse& misuse) const {
    const Variable& variable = world_.variables[id];
    const std::string& name = world_.names.variables[id];
    const Source& source = world_.sources[misuse.source];
    const double low = std::floor(std::max(misuse.needed.low, -100.0)) + 0.0;
    const double high = std::max(100.0, misuse.needed.high < far ? std::ceil(misuse.needed.high) : 0);
    // Only a range without ends is sure to change no result, and that needs a start.
    const std::string advice =
        variable.start
            ? "Write range = [-inf, inf] if it has no limits, or else the limits that you mean, such as"
            : "Give it the range that you mean, such as";
    throw Error(
        *variable.without_range,
        "'{}' has no range, so it would be held between -1 and 1, which does not fit \"{}\" ({}, {}). {} {}",
        name, source.text, source.location.text(), source.what, advice,
        variable.without_range->line > 0 ? fmt::format("range = [{}, {}]", low, high)
                                         : fmt::format("--range {}={}:{}", name, low, high));
  }

  Story& story_;
  const World& world_;
  std::map<int, Misuse> misuses_;  // by variable
};

}  // namespace

void check_unstated_ranges(Story& story) {
  if (std::ranges::any_of(story.world.variables,
                          [](const Variable& variable) { return variable.without_range.has_value(); }))
    RangeCheck(story).run();
}

}  // namespace oddsmith::story
