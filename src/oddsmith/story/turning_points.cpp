#include "oddsmith/story/turning_points.h"

#include "oddsmith/story/reach.h"
#include "oddsmith/story/rules.h"

namespace oddsmith::story {
namespace {

// By more than rounding, so that seven tenths do not exceed 0.7.
bool exceeds(double a, double b) { return a - b > 0x1p-22 * std::min(std::abs(a), std::abs(b)); }

// How a stands to b, as a grade: never above, up to a third of the way, and so on to always above.
int lead_of(const Interval& a, const Interval& b) {
  if (!exceeds(a.high, b.low)) return 0;
  if (exceeds(a.low, b.high)) return 4;
  const double most = a.high - b.low, least = a.low - b.high;
  return std::isfinite(most - least) ? 1 + std::min(2, static_cast<int>(3 * most / (most - least))) : 2;
}

bool is_same(const Interval& a, const Interval& b) { return a.low == b.low && a.high == b.high; }

bool has_comparison(const Expr& tree) {
  return has_node(tree, [](const Expr& node) { return formula::is_comparison(node.kind); });
}

// All that bears on a role's choice, coarsely, as one history term varies and the rest is as in a quicktest.
class Standings {
 public:
  Standings(const Story& story, RoleRef role, const Expr& term)
      : story_(story),
        verb_(role.verb),
        role_(role.in(story.world)),
        term_(term),
        reach_(story, 1, Reach::Effort::full) {}

  std::vector<int> at(double number) const {
    std::vector<int> grades;
    for_each_rule(role_, [&](const Rule& rule) {
      if (&rule != &role_.who) add_comparisons(rule.tree, number, grades);
    });
    for (const Option& option : role_.options) {
      for (const std::optional<Rule>* condition : {&option.when, &option.among}) {
        // A comparison's own grade allows for rounding, which its truth does not.
        if (reads_term(*condition) && !has_comparison((*condition)->tree))
          grades.push_back(lead_of(truth_of(value(*condition, number)), {}));
      }
      if (role_.choose != Choose::uniform && reads_term(option.inclination))
        add_contests(option, number, grades);
    }
    if (reads_term(role_.temperature)) add_movement(role_.temperature, number, grades);
    return grades;
  }

 private:
  bool reads_term(const Expr& tree) const {
    return has_node(tree, [this](const Expr& node) { return node == term_; });
  }
  bool reads_term(const std::optional<Rule>& rule) const { return rule && reads_term(rule->tree); }

  // Nothing has happened but the context's history and this event.
  Interval other_history(const Expr& call) const {
    const std::vector<Event>& history = story_.opening.history;
    const auto is_counted = [&](int verb) {
      return call.kind == Kind::events || call.id == who::any || call.id == verb;
    };
    const auto most = static_cast<double>(std::ranges::count_if(history, is_counted, &Event::verb) +
                                          (verb_ != start_verb && is_counted(verb_) ? 1 : 0));
    if (call.kind == Kind::since) return {most == 0 ? never : 0, never};
    const bool is_sure =
        std::ranges::all_of(call.args, [](const Expr& actor) { return actor.id == who::any; });
    const double high = call.kind == Kind::happened ? std::min(most, 1.0) : most;
    return {is_sure ? high : 0, high};
  }

  Interval value(const Expr& tree, double number) const {
    return extremes_of(story_.world, tree, [&](const Expr& term) {
      if (term.kind == Kind::variable) return reach_.after(start_verb, term);
      return term == term_ ? Interval{number, number} : other_history(term);
    });
  }
  Interval value(const std::optional<Rule>& rule, double number) const {
    return rule ? value(rule->tree, number) : Interval{};
  }

  void add_comparisons(const Expr& tree, double number, std::vector<int>& grades) const {
    formula::visit(tree, [&](const Expr& node) {
      if (!formula::is_comparison(node.kind) || !reads_term(node)) return;
      const Interval left = value(node.args[0], number), right = value(node.args[1], number);
      if (node.kind != Kind::less && node.kind != Kind::greater_equal) grades.push_back(lead_of(left, right));
      if (node.kind != Kind::greater && node.kind != Kind::less_equal) grades.push_back(lead_of(right, left));
    });
  }

  void add_contests(const Option& option, double number, std::vector<int>& grades) const {
    const Interval own = value(option.inclination, number);
    // The earlier option wins a tie.
    for (const Option& other : role_.options) {
      if (&other < &option) grades.push_back(lead_of(own, value(other.inclination, number)));
      if (&other > &option) grades.push_back(lead_of(value(other.inclination, number), own));
    }
    if (role_.choose == Choose::weighted) grades.push_back(lead_of(own, {}));
    add_movement(option.inclination, number, grades);
  }

  void add_movement(const std::optional<Rule>& rule, double number, std::vector<int>& grades) const {
    const Interval now = value(rule, number);
    for (const double end : {1.0, double{never}}) grades.push_back(is_same(now, value(rule, end)) ? 1 : 0);
  }

  const Story& story_;
  int verb_;
  const Role& role_;
  const Expr& term_;
  Reach reach_;
};

}  // namespace

std::vector<int> turning_points(const Story& story, RoleRef role, const Expr& term) {
  constexpr std::size_t most_points = 12;
  constexpr int one_by_one = 16;
  const Standings standings(story, role, term);
  std::vector<int> points;
  std::vector<int> latest = standings.at(1);
  // Only the event in hand can be 0 events ago.
  if (term.kind == Kind::since && (term.id == role.verb || term.id == who::any) && standings.at(0) != latest)
    points.push_back(0);
  for (int same = 1; same < static_cast<int>(max_events_limit) && points.size() < most_points;) {
    int next = same < one_by_one ? same + 1 : 2 * same;
    if (standings.at(next) != latest) {
      while (next - same > 1) {
        const int middle = (same + next) / 2;
        (standings.at(middle) == latest ? same : next) = middle;
      }
      points.push_back(next);
      latest = standings.at(next);
    }
    same = next;
  }
  return points;
}

}  // namespace oddsmith::story
