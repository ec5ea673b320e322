#include "oddsmith/report/story/dead_end.h"

#include <fmt/ranges.h>

#include "oddsmith/report/story/story_words.h"
#include "oddsmith/report/text/text.h"
#include "oddsmith/threads/value_text.h"

namespace oddsmith::report {
namespace {

struct Reason {
  std::string what;
  int actor = threads::no_actor;
  const threads::Refusal* refusal = nullptr;
};

void add_role_reasons(std::vector<Reason>& reasons, const threads::Outline& outline,
                      const threads::Role& role, const threads::Trial& trial) {
  const auto name = [&](int actor) { return outline.actors.empty() ? "the world" : outline.actors[actor]; };
  if (trial.chosen) {
    reasons.push_back(
        {fmt::format("{}, the {}, chose {}, which leaves what comes next to the director",
                     name(trial.reactor), role.name, offer_name(outline, role, trial.offers[*trial.chosen])),
         trial.reactor});
    return;
  }
  if (trial.reactor == threads::no_actor) {
    for (const auto& [actor, refusal] : trial.unfit) {
      reasons.push_back({fmt::format("{} cannot be the {}", name(actor), role.name), actor, &refusal});
    }
    return;
  }
  if (trial.offers.empty())
    reasons.push_back({fmt::format("the {} has nobody else to turn to", role.name), trial.reactor});
  for (const auto* offers : {&trial.offers, &trial.passed_over}) {
    for (const threads::Offer& offer : *offers) {
      reasons.push_back({fmt::format("{}, the {}, cannot {}", name(offer.actor), role.name,
                                     offer_name(outline, role, offer)),
                         offer.actor, &*offer.refusal});
    }
  }
}

std::vector<Reason> reasons_for(const threads::Outline& outline, const threads::Turn& turn) {
  std::vector<Reason> reasons;
  const std::string verb = threads::verb_name(outline, turn.event.verb);
  if (turn.error) {
    reasons.push_back({fmt::format("{} ({})", turn.error->what, turn.error->location.text())});
  } else if (turn.event.verb == threads::start_verb) {
    const bool has_scenes = turn.director && !turn.director->offers.empty();
    reasons.push_back({has_scenes ? "no first event is named, so the director opens"
                                  : "no first event is named; add a context, or use --from VERB"});
  } else if (turn.roles.empty()) {
    reasons.push_back({fmt::format("{} has no roles and is not an ending", verb)});
  }
  for (std::size_t i = 0; i < turn.roles.size(); ++i) {
    add_role_reasons(reasons, outline, outline.places[turn.event.verb].roles[i], turn.roles[i]);
  }
  for (const threads::Choice& choice : turn.choices) {
    if (choice.state != threads::Choice::State::open) reasons.push_back({closed_choice_text(choice)});
  }
  if (turn.error) return reasons;
  if (!turn.director) {
    reasons.push_back({fmt::format("{} has director = false", verb)});
    return reasons;
  }
  if (turn.director->offers.empty()) reasons.push_back({"the director has no scenes"});
  std::vector<std::string> used;
  for (const threads::Offer& offer : turn.director->offers) {
    const std::string& scene = outline.places[offer.choice].name;
    if (offer.refusal) {
      reasons.push_back({"the director cannot pick " + scene, threads::no_actor, &*offer.refusal});
    } else {
      used.push_back(scene);
    }
  }
  if (!used.empty())
    reasons.push_back(
        {fmt::format("these scenes come only once and have happened: {}", fmt::join(used, ", "))});
  return reasons;
}

}  // namespace

std::string closed_choice_text(const threads::Choice& choice) {
  const std::string name = choice.text.empty() ? "the fallback choice" : fmt::format("[{:.60}]", choice.text);
  if (choice.state == threads::Choice::State::used_up)
    return fmt::format("{} is used up ({})", name, choice.location.text());
  return fmt::format("{} is closed{}{:.200} ({})", name, choice.readings.empty() ? "" : ": ",
                     threads::readings_text(choice.readings), choice.location.text());
}

std::vector<std::string> reason_sentences(const threads::Outline& outline, const threads::Turn& turn) {
  constexpr std::size_t most_shown = 12;
  const std::vector<Reason> reasons = reasons_for(outline, turn);
  std::vector<std::string> sentences;
  for (const Reason& reason : std::span(reasons).first(std::min(reasons.size(), most_shown))) {
    sentences.push_back(printable(reason.what) +
                        (reason.refusal != nullptr ? ", as " + refusal_text(outline, *reason.refusal) : ""));
  }
  if (reasons.size() > most_shown)
    sentences.push_back(fmt::format("and {} more, which replay lists", reasons.size() - most_shown));
  return sentences;
}

std::string reasons_text(const threads::Outline& outline, const threads::Turn& turn) {
  std::string text;
  for (const std::string& sentence : reason_sentences(outline, turn)) text += "    - " + sentence + "\n";
  return text;
}

Json reasons_json(const threads::Outline& outline, const threads::Turn& turn) {
  constexpr std::size_t most_listed = 100;
  Json list = Json::array();
  for (const Reason& reason : reasons_for(outline, turn)) {
    Json entry = {{"reason", reason.what}, {"actor", actor_json(outline, reason.actor)}};
    if (reason.refusal != nullptr) {
      const threads::Source& source = outline.sources[reason.refusal->source];
      entry["name"] = source.what;
      entry["formula"] = source.text;
      entry["values"] = readings_json(reason.refusal->readings);
    }
    list.push_back(std::move(entry));
    if (list.size() == most_listed) break;
  }
  return list;
}

}  // namespace oddsmith::report
