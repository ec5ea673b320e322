#include "oddsmith/report/story/trial_words.h"

#include <fmt/format.h>

#include "oddsmith/report/story/story_words.h"
#include "oddsmith/report/text/text.h"
#include "oddsmith/threads/value_text.h"

namespace oddsmith::report {
namespace {

TrialRow offer_row(const threads::Outline& outline, const threads::Role* role, const threads::Offer& offer) {
  return {role != nullptr ? offer_name(outline, *role, offer) : outline.places[offer.choice].name,
          offer.open           ? fmt::format("{: .4f}", offer.value)
          : offer.refusal      ? "closed: " + refusal_text(outline, *offer.refusal)
          : offer.is_outranked ? "closed: a scene of higher priority is open"
                               : "closed: it comes only once",
          role != nullptr ? role->options[offer.choice].location : outline.places[offer.choice].location,
          offer.open};
}

}  // namespace

double total_weight(const threads::Trial& trial) {
  double total = 0;
  for (const threads::Offer& offer : trial.offers) total += offer.weight;
  return total;
}

std::string trial_heading(const threads::Outline& outline, const threads::Role* role,
                          const threads::Trial& trial) {
  if (role != nullptr && trial.reactor == threads::no_actor)
    return "nobody can be the " + printable(role->name);
  const std::string who = role == nullptr          ? "the director"
                          : outline.actors.empty() ? "the " + printable(role->name)
                                                   : fmt::format("{}, the {},", outline.actors[trial.reactor],
                                                                 printable(role->name));
  return fmt::format("{} {}", who, trial.chosen ? "chooses" : "has nothing to choose");
}

std::vector<TrialRow> trial_rows(const threads::Outline& outline, const threads::Role* role,
                                 const threads::Trial& trial) {
  std::vector<TrialRow> rows;
  if (role != nullptr && trial.reactor == threads::no_actor) {
    for (const auto& [actor, refusal] : trial.unfit) {
      rows.push_back({outline.actors.empty() ? "" : outline.actors[actor], refusal_text(outline, refusal),
                      outline.sources[refusal.source].location});
    }
    return rows;
  }
  const double total = total_weight(trial);
  for (const threads::Offer& offer : trial.offers) {
    TrialRow& row = rows.emplace_back(offer_row(outline, role, offer));
    row.is_chosen = trial.chosen == rows.size() - 1;
    if (offer.open && total > 0 && offer.actor == trial.reactor)
      row.note += fmt::format("  {:>7} likely", percent(offer.weight / total));
  }
  for (const threads::Offer& offer : trial.passed_over) {
    TrialRow& row = rows.emplace_back(offer_row(outline, role, offer));
    row.label = fmt::format("({}: {})", outline.actors[offer.actor], row.label);
  }
  return rows;
}

std::string change_text(const threads::Change& change) {
  const auto shown = [](double value, const std::string& name) {
    return name.empty() ? threads::value_text(value) : printable(name);
  };
  return fmt::format("{}: {} → {}", change.term, shown(change.before, change.before_name),
                     shown(change.after, change.after_name));
}

}  // namespace oddsmith::report
