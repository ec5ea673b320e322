#include "oddsmith/report/dead_end.h"

#include <fmt/format.h>

#include "oddsmith/report/json.h"
#include "oddsmith/report/story_words.h"
#include "oddsmith/report/text.h"

namespace oddsmith::report {
namespace {

struct Reason {
  std::string what;
  int actor = story::no_actor;
  const story::Refusal* refusal = nullptr;
};

void add_role_reasons(std::vector<Reason>& reasons, const story::World& world, const story::Role& role,
                      const story::Trial& trial) {
  const auto name = [&](int actor) {
    return world.names.actors.size() == 0 ? "the world" : world.names.actors[actor];
  };
  if (trial.reactor == story::no_actor) {
    for (const auto& [actor, refusal] : trial.unfit) {
      reasons.push_back({fmt::format("{} cannot be the {}", name(actor), role.name), actor, &refusal});
    }
    return;
  }
  if (trial.offers.empty())
    reasons.push_back({fmt::format("the {} has nobody else to turn to", role.name), trial.reactor});
  for (const auto* offers : {&trial.offers, &trial.passed_over}) {
    for (const story::Offer& offer : *offers) {
      reasons.push_back(
          {fmt::format("{}, the {}, cannot {}", name(offer.actor), role.name, offer_name(world, role, offer)),
           offer.actor, &*offer.refusal});
    }
  }
}

std::vector<Reason> reasons_for(const story::World& world, const story::Turn& turn) {
  std::vector<Reason> reasons;
  const std::string verb = story::verb_name(world, turn.event.verb);
  if (turn.event.verb == story::start_verb) {
    reasons.push_back({"no first event is named; add a context, or use --from VERB"});
  } else if (turn.roles.empty()) {
    reasons.push_back({fmt::format("{} has no roles and is not an ending", verb)});
  }
  for (std::size_t i = 0; i < turn.roles.size(); ++i) {
    add_role_reasons(reasons, world, world.verbs[turn.event.verb].roles[i], turn.roles[i]);
  }
  if (!turn.director) {
    reasons.push_back({fmt::format("{} has director = false", verb)});
    return reasons;
  }
  if (world.scenes.empty()) reasons.push_back({"the director has no scenes"});
  std::vector<std::string> used;
  for (const story::Offer& offer : turn.director->offers) {
    const std::string& scene = world.names.verbs[offer.choice];
    if (offer.refusal) {
      reasons.push_back({"the director cannot pick " + scene, story::no_actor, &*offer.refusal});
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

std::vector<std::string> reason_sentences(const story::World& world, const story::Turn& turn) {
  constexpr std::size_t most_shown = 12;
  const std::vector<Reason> reasons = reasons_for(world, turn);
  std::vector<std::string> sentences;
  for (const Reason& reason : std::span(reasons).first(std::min(reasons.size(), most_shown))) {
    sentences.push_back(printable(reason.what) +
                        (reason.refusal != nullptr ? ", as " + refusal_text(world, *reason.refusal) : ""));
  }
  if (reasons.size() > most_shown)
    sentences.push_back(fmt::format("and {} more, which replay lists", reasons.size() - most_shown));
  return sentences;
}

std::string reasons_text(const story::World& world, const story::Turn& turn) {
  std::string text;
  for (const std::string& sentence : reason_sentences(world, turn)) text += "    - " + sentence + "\n";
  return text;
}

Json reasons_json(const story::World& world, const story::Turn& turn) {
  constexpr std::size_t most_listed = 100;
  Json list = Json::array();
  for (const Reason& reason : reasons_for(world, turn)) {
    Json entry = {{"reason", reason.what}, {"actor", actor_json(world, reason.actor)}};
    if (reason.refusal != nullptr) {
      const story::Source& source = world.sources[reason.refusal->source];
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
