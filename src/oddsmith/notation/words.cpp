#include "oddsmith/notation/words.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace oddsmith::notation {
namespace {
namespace wording {

// In the order of Operation.
constexpr std::array<std::string_view, 23> operations = {
    "{} plus {}",
    "{} minus {}",
    "{} times {}",
    "{} divided by {}",
    "the remainder of {} divided by {}, with the first one's sign",
    "the remainder of {} divided by {}, with the second one's sign",
    "{} to the power {}",
    "the lower of {} and {}",
    "the higher of {} and {}",
    "minus {}",
    "{} rounded down",
    "{} rounded up",
    "{} rounded, with halves going up",
    "{} rounded, with halves going away from 0",
    "{} cut to a whole number",
    "{} without its sign",
    "the sign of {}",
    "the square root of {}",
    "e to the power {}",
    "the natural logarithm of {}",
    "the sine of {}",
    "the cosine of {}",
    "the tangent of {}"};
static_assert(operations.size() == static_cast<std::size_t>(Operation::tan) + 1);

// In the order of Selector::Kind.
constexpr std::array<std::string_view, 11> selectors = {"{}",
                                                        "anything but {}",
                                                        "less than {}",
                                                        "{} or less",
                                                        "more than {}",
                                                        "{} or more",
                                                        "an even number",
                                                        "the {} lowest",
                                                        "the {} highest",
                                                        "all but the {} lowest",
                                                        "all but the {} highest"};

std::string of(const Selector& selector) {
  return fmt::format(fmt::runtime(selectors.at(static_cast<std::size_t>(selector.kind))), selector.number);
}

// "All but" comes last, or it would seem to cover what follows it.
std::string picked(std::vector<Selector> which, std::string_view dice) {
  const auto is_plain = [](const Selector& selector) {
    return selector.kind < Selector::Kind::all_but_lowest;
  };
  std::stable_partition(which.begin(), which.end(), is_plain);
  std::string text;
  for (const Selector& selector : which) {
    if (!text.empty()) text += is_plain(selector) ? " and " : ", and ";
    text += selector.is_by_rank() ? of(selector) : fmt::format("{} {}", dice, of(selector));
  }
  return text;
}

std::string explosion(const Step& step) {
  std::string text = fmt::format("explode{}: {} {}", step.once ? " once" : "", picked(step.which, "each"),
                                 step.compounds ? "rolls again into the same die" : "adds a die");
  if (step.penetrates) text += ", at 1 less";
  if (step.repeats_steps) text += ", rerolled likewise";
  return step.most_added ? fmt::format("{}, up to {} in all", text, *step.most_added) : text;
}

std::string of(const Step& step) {
  const std::string dice = picked(step.which, "those that show");
  const std::string_view often = step.once ? "once" : "until none is left";
  const std::string_view ties =
      step.shares_ties && !step.is_per_die() ? ", where a tie makes one die both highest and lowest" : "";
  switch (step.kind) {
    case Step::Kind::limit: return fmt::format("turn {} to {}", dice, step.which.front().number);
    case Step::Kind::explode: return explosion(step);
    case Step::Kind::reroll: return fmt::format("reroll {} {}", dice, often);
    case Step::Kind::unique:
      return fmt::format("reroll repeats{} {}",
                         step.which.front().number == -max_number ? "" : " of " + of(step.which.front()),
                         often);
    case Step::Kind::keep: return fmt::format("keep {}{}", dice, ties);
    case Step::Kind::drop: break;
  }
  return fmt::format("drop {}{}", dice, ties);
}

std::string of(const Rule& rule) {
  using enum Rule::Worth;
  const auto as = [](Rule::Worth given, double value) {
    return given == negative ? std::string("their negative") : fmt::to_string(value);
  };
  const std::string dice = "those that show " + of(rule.test);
  if (rule.if_so == unchanged)
    return fmt::format("count all but {} as {}", dice, as(rule.if_not, rule.other_number));
  if (rule.if_not == unchanged) return fmt::format("count {} as {}", dice, as(rule.if_so, rule.number));
  if (rule.number == 1) return "count " + dice;
  return fmt::format("count {} as {} and the others as {}", dice, rule.number, rule.other_number);
}

std::string of(const Node& node);

std::string bracketed(const Node& node) {
  return node.kind == Node::Kind::operation ? "(" + of(node) + ")" : of(node);
}

std::string dice_name(const Node& node, std::vector<std::string>& clauses) {
  const auto part = [&](std::size_t i) {
    return node.parts[i].is_number() ? of(node.parts[i]) : "(" + of(node.parts[i]) + ")";
  };
  const auto sides = static_cast<std::int64_t>(node.parts[1].number);
  switch (node.die) {
    case Die::Kind::fudge: return part(0) + "dF";
    case Die::Kind::rare_fudge:
      clauses.emplace_back("one plus, one minus and four blanks");
      return part(0) + "dF";
    case Die::Kind::coin: clauses.emplace_back("a coin of 0 and 1"); return part(0) + "dc";
    case Die::Kind::tens: clauses.emplace_back("a tens die: 0, 10 ... 90"); return part(0) + "d%";
    case Die::Kind::digits:
      clauses.push_back(fmt::format("a d{} for each digit, as in tens and units", sides % 10));
      break;
    case Die::Kind::numbered:
      if (repeats_a_digit(sides)) clauses.push_back(fmt::format("one die of {} sides", sides));
      if (sides == 100) clauses.emplace_back("1 to 100");
  }
  return part(0) + "d" + part(1);
}

std::string of(const Node& node) {
  if (node.is_number()) return fmt::to_string(tidy(node.number));
  if (node.kind == Node::Kind::operation) {
    const auto is_sum = [](const Node& part) { return part.operation <= Operation::subtract; };
    const Node& first = node.parts.front();
    return fmt::format(fmt::runtime(operations.at(static_cast<std::size_t>(node.operation))),
                       is_sum(node) && is_sum(first) ? of(first) : bracketed(first),
                       node.parts.size() > 1 ? bracketed(node.parts[1]) : "");
  }
  if (node.kind == Node::Kind::group && node.parts.size() == 1 && node.steps.empty() &&
      node.rules.size() == 1)
    return fmt::format("1 if the total of {} is {}, else 0", bracketed(node.parts[0]),
                       of(node.rules[0].test));
  std::vector<std::string> clauses;
  std::string name;
  if (node.kind == Node::Kind::dice) {
    name = dice_name(node, clauses);
  } else {
    for (const Node& part : node.parts) name += (name.empty() ? "" : ", ") + of(part);
    name = fmt::format("the {} of {{{}}}", node.kind == Node::Kind::pool ? "single dice" : "totals", name);
  }
  for (const Step& step : node.steps) clauses.push_back(of(step));
  for (const Rule& rule : node.rules) clauses.push_back(of(rule));
  return clauses.empty() ? name : fmt::format("{} ({})", name, fmt::join(clauses, "; "));
}

std::string short_dice(const Node& node) {
  if (!node.rules.empty() || node.steps.size() > 1 || !std::ranges::all_of(node.parts, &Node::is_number))
    return "";
  const double count = node.parts[0].number, sides = node.parts[1].number;
  if (node.die == Die::Kind::digits && count == 1 && node.steps.empty()) {
    std::string digits;
    for (int place = 1; place < sides; place *= 10)
      digits.insert(0, fmt::format("+d{}*{}", std::fmod(sides, 10), place));
    return "(" + digits + ")";
  }
  if (node.die != Die::Kind::numbered && node.die != Die::Kind::fudge) return "";
  std::string text =
      node.die == Die::Kind::fudge ? fmt::format("{}dF", count) : fmt::format("{}d({})", count, sides);
  if (node.steps.empty()) return text;
  const Step& step = node.steps.front();
  if (step.rolls() || step.is_per_die() || step.which.size() > 1) return "";
  return fmt::format("{}{}{}{}", text, step.kind == Step::Kind::keep ? 'k' : 'd',
                     step.which[0].kind == Selector::Kind::lowest ? 'l' : 'h', step.which[0].number);
}

}  // namespace wording
}  // namespace

std::string in_words(const Node& tree) {
  return wording::of(tree) + (may_be_fraction(tree) ? ", with any fraction kept" : "");
}

std::string in_short_notation(const Node& tree) {
  using enum Operation;
  if (tree.is_number())
    return tree.number < 0 ? fmt::format("({})", tree.number) : fmt::to_string(tree.number);
  if (tree.kind == Node::Kind::dice) return wording::short_dice(tree);
  if (tree.kind != Node::Kind::operation || (tree.operation > multiply && tree.operation != negate))
    return "";
  std::string text = tree.operation == negate ? "(-1)*" : "";
  for (const Node& part : tree.parts) {
    const std::string inner = in_short_notation(part);
    if (inner.empty()) return "";
    const bool is_first = &part == tree.parts.data();
    if (!is_first) text += "+-*"[static_cast<std::size_t>(tree.operation)];
    const bool is_sum = part.kind == Node::Kind::operation && part.operation <= subtract;
    text += is_sum && !(is_first && tree.operation <= subtract) ? "(" + inner + ")" : inner;
  }
  return text;
}

}  // namespace oddsmith::notation
