#include "oddsmith/story/unstated_ranges.h"

#include <algorithm>
#include <cmath>

#include "oddsmith/base/error.h"
#include "oddsmith/formula/maths.h"
#include "oddsmith/story/precision.h"
#include "oddsmith/story/usage.h"

namespace oddsmith::story {
namespace {

using formula::Estimate;

constexpr double no_end = std::numeric_limits<double>::infinity();
// Stands for the end of a range that has none, so that only a division by 0 gives an infinite bracket.
constexpr double far = 1e15;
// Enough to tell count(hit) from 0.1 * count(hit).
constexpr double few_events = 2;
// Formulas about feelings stay below this.
constexpr double other_scale = 2;

struct Bracket {
  double low = 0;
  double high = 0;

  double size() const { return std::max(-low, high); }
  bool misses(const Bracket& other) const { return high < other.low || other.high < low; }
};

class RangeCheck {
 public:
  explicit RangeCheck(Story& story) : story_(story), world_(story.world) {}

  void run() {
    for_each_usage(story_, [this](const Usage& usage) {
      if (usage.variable != nullptr && usage.variable->without_range)
        check_assignment(static_cast<int>(usage.variable - world_.variables.data()), usage.rule);
      check_comparisons(usage.rule);
    });
    for (const Rule& measure : story_.measures) check_comparisons(measure);
    if (!misuses_.empty()) refuse(misuses_.begin()->first, misuses_.begin()->second);
  }

 private:
  struct Misuse {
    std::uint32_t source = 0;
    Bracket needed = {};
  };

  bool is_unstated(const Expr& node) const {
    return node.kind == Kind::variable && world_.variables[node.id].without_range;
  }

  // `unstated` gives the values of each variable without a range. A normal() reaches one deviation.
  template <class Unstated>
  Estimate estimate(const Expr& tree, const Unstated& unstated) const {
    const auto between = [](Bracket ends) {
      return Estimate::of_kept(formula::Nature::rough, 1, ends.low, ends.high);
    };
    if (is_unstated(tree)) return between(unstated(tree.id));
    if (tree.kind == Kind::variable)
      return between(
          {std::max(world_.variables[tree.id].low, -far), std::min(world_.variables[tree.id].high, far)});
    if (tree.kind == Kind::since) return between({0, few_events});
    if (tree.kind == Kind::number) return Estimate::of_number(tree.number);
    if (formula::is_term(tree.kind)) return estimate_of_term(world_, tree, few_events);
    std::vector<Estimate> args;
    args.reserve(tree.args.size());
    for (const Expr& arg : tree.args) args.push_back(estimate(arg, unstated));
    if (tree.kind != Kind::normal) return estimate_of(tree.kind, args);
    return between({args[0].low - args[1].size(), args[0].high + args[1].size()});
  }

  template <class Unstated>
  Bracket bracket_of(const Expr& tree, const Unstated& unstated) const {
    const Estimate value = estimate(tree, unstated);
    // 0.1 * 10 may be a hair over 1.
    const auto tidy = [](double x) { return formula::snapped(x, 1e9); };
    return {tidy(value.low), tidy(value.high)};
  }

  void note(int variable, const Rule& rule, Bracket needed) {
    Bracket& all = misuses_.try_emplace(variable, Misuse{rule.source}).first->second.needed;
    all = {std::min(all.low, needed.low), std::max(all.high, needed.high)};
  }

  // A small step that runs into an end, as anger += 0.3 may, is how feelings are meant to work.
  void check_assignment(int id, const Rule& rule) {
    const auto from = [&](double own) {
      return bracket_of(rule.tree, [=](int other) { return other == id ? Bracket{own, own} : Bracket{}; });
    };
    const Bracket from_zero = from(0), from_top = from(1), from_bottom = from(-1);
    if (!std::isfinite(from_zero.size() + from_top.size())) return;
    const bool climbs = from_top.high > std::max(1.0, from_zero.high) && from_zero.high >= 1;
    const bool falls = from_bottom.low < std::min(-1.0, from_zero.low) && from_zero.low <= -1;
    // What is counted down usually stops at 0.
    if (climbs || falls) return note(id, rule, {0, climbs ? no_end : 0});
    if (from_zero.size() > 1) note(id, rule, from_zero);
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
    const auto as_feeling = [](int /*variable*/) { return Bracket{-1, 1}; };
    const Bracket own = bracket_of(side, as_feeling), others = bracket_of(other, as_feeling);
    if (!std::isfinite(own.size() + others.size())) return;
    if (variable == &side) {
      const bool is_dwarfed =
          bracket_of(other, [](int /*variable*/) { return Bracket{}; }).size() > 2 * other_scale;
      if (own.misses(others) || is_dwarfed) note(side.id, rule, others);
    } else if (own.misses(others) && std::max(own.size(), others.size()) >= other_scale &&
               !bracket_of(side, [](int /*variable*/) { return Bracket{-far, far}; }).misses(others)) {
      note(variable->id, rule, {0, std::max(own.size(), others.size())});
    }
  }

  [[noreturn]] void refuse(int id, const Misuse& misuse) const {
    const Variable& variable = world_.variables[id];
    const std::string& name = world_.names.variables[id];
    // A range without an end needs a start.
    const auto end = [&](double size) {
      return size < far ? std::ceil(size) : variable.start ? no_end : 100;
    };
    const double low = 0 - end(-misuse.needed.low),
                 high = misuse.needed.size() == 0 ? end(no_end) : end(misuse.needed.high);
    const Source& source = world_.sources[misuse.source];
    const auto written = [&](double from, double to) {
      return variable.without_range->line > 0 ? fmt::format("range = [{}, {}]", from, to)
                                              : fmt::format("--range {}={}:{}", name, from, to);
    };
    throw Error(*variable.without_range,
                "'{}' has no range, so it would be held between -1 and 1, which does not fit \"{}\" ({}, "
                "{}). Give it "
                "the range that you mean, such as {}, or {} if that is what you want",
                name, source.text, source.location.text(), source.what, written(low, high), written(-1, 1));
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
