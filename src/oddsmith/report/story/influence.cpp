#include "oddsmith/report/story/influence.h"

#include <fmt/ranges.h>

#include "oddsmith/report/text/text.h"

namespace oddsmith::report {
namespace {

// "a", "a and b", "a, b and c", "a, b, c and 2 more"
std::string terms_in_words(std::vector<std::string> terms) {
  constexpr std::size_t most_named = 4;
  if (terms.size() > most_named) {
    terms[most_named - 1] = fmt::format("{} more", terms.size() - most_named + 1);
    terms.resize(most_named);
  }
  const std::string last = terms.back();
  terms.pop_back();
  return terms.empty() ? last : fmt::format("{} and {}", fmt::join(terms, ", "), last);
}

std::string leaders_clause(const std::vector<std::string>& leaders, const story::Sensitivity& sensitivity) {
  const story::Influence& first = sensitivity.terms[0];
  const std::string names = terms_in_words(leaders);
  if (leaders.size() > 1) return names + " matter most, about equally";
  if (first.first_order >= 0.95) return names + " alone decides this choice";
  if (first.first_order >= 0.5 || first.total >= 0.7) return names + " decides most of this choice";
  return names + (first.first_order < first.total / 4 ? " matters most, but only together with the rest"
                                                      : " matters most");
}

}  // namespace

std::string influence_sentence(const story::World& world, const story::Sensitivity& sensitivity) {
  constexpr double slight = 0.05, about_equal = 0.9;
  if (sensitivity.samples == 0) return "Too few samples have a reactor to tell what decides this choice.";
  if (sensitivity.variance == 0) return "The choice is always the same here.";
  std::vector<std::string> leaders, minor, idle, past;
  for (const story::Influence& influence : sensitivity.terms) {
    const double highest = sensitivity.terms[0].total;
    const std::string name = formula::term_text(influence.term, world.names);
    if (influence.total == 0) {
      (formula::is_history(influence.term.kind) ? past : idle).push_back(name);
    } else if (influence.total < std::min(2 * slight, highest / 4)) {
      minor.push_back(name);
    } else if (influence.total >= about_equal * highest) {
      leaders.push_back(name);
    }
  }
  std::vector<std::string> clauses;
  if (leaders.empty()) {
    clauses.emplace_back("Only chance and casting decide this choice");
  } else if (sensitivity.chance > sensitivity.terms[0].total) {
    clauses.push_back("Chance matters most, then " + terms_in_words(leaders));
  } else {
    clauses.push_back(leaders_clause(leaders, sensitivity));
  }
  if (!minor.empty())
    clauses.push_back(terms_in_words(minor) + (minor.size() > 1 ? " hardly matter" : " hardly matters"));
  if (!idle.empty())
    clauses.push_back(terms_in_words(idle) + (idle.size() > 1 ? " make" : " makes") +
                      " no difference in this test");
  if (!past.empty())
    clauses.push_back("the history is fixed in this test, so see the pins for " + terms_in_words(past));
  return fmt::format("{}.", fmt::join(clauses, "; "));
}

std::string influence_text(const story::World& world, const story::Sensitivity& sensitivity) {
  std::string sentence = "\n  " + printable(influence_sentence(world, sensitivity)) + "\n";
  if (sensitivity.variance == 0 || sensitivity.terms.empty()) return sentence;
  TextTable table("lrrl");
  table.add({"Sobol index", "alone", "total"});
  const auto index_text = [](double index) { return fmt::format("{:.2f}", index); };
  for (const auto& [term, first_order, total] : sensitivity.terms)
    table.add(
        {formula::term_text(term, world.names), index_text(first_order), index_text(total), bar(total, 24)});
  if (sensitivity.chance > 0)
    table.add({"(chance and casting)", "", index_text(sensitivity.chance), bar(sensitivity.chance, 24)});
  return sentence + table.text();
}

Json influence_json(const story::World& world, const story::Sensitivity& sensitivity) {
  Json terms = Json::array();
  for (const auto& [term, first_order, total] : sensitivity.terms)
    terms.push_back(
        {{"term", formula::term_text(term, world.names)}, {"first_order", first_order}, {"total", total}});
  return {{"summary", influence_sentence(world, sensitivity)},
          {"samples", sensitivity.samples},
          {"variance", sensitivity.variance},
          {"chance", sensitivity.chance},
          {"terms", std::move(terms)}};
}

}  // namespace oddsmith::report
